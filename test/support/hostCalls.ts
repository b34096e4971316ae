/** The CLI's own parser and client in the test's process, which saves starting a Node for each command. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { distribution } from "../../scripts/build/paths.ts";
import { hostVerbs } from "../../src/cli/hostVerbs.ts";
import { readWords } from "../../src/cli/readWords.ts";
import { HostClient } from "../../src/client/hostClient.ts";
import { homePaths } from "../../src/domain/host/homePaths.ts";

/** A client of the built host, as `ember` would be in `userHome` with these variables. */
export function clientIn(userHome: string, environment: Record<string, string>): HostClient {
  const paths = homePaths(environment.EMBER_HOME, userHome);
  const build = JSON.parse(readFileSync(join(distribution, "build.json"), "utf8"));
  const client = new HostClient({ paths, userHome, environment, build, distribution });
  return Object.assign(client, { cwd: userHome });
}

/** What `ember` would print. Undefined for a command that the CLI does more with than pass it on. */
export async function passToHost(client: HostClient, words: string[]): Promise<string | undefined> {
  const request = readWords(distribution, words);
  if (request.kind === "help") {
    return undefined;
  }

  const { command, input, json } = request;
  const isPassedOn = command.runs === "host" || command.runs === "window";
  if (!isPassedOn || command.exitsByOutcome || command.name in hostVerbs) {
    return undefined;
  }
  const { value, text } = await client.run(command.name, input, command.usesEnvironment);
  return json ? JSON.stringify(value) : text;
}
