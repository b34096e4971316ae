/** `ember`. It starts often, so it loads neither Effect nor Schema unless the command runs locally. */
import { type Answer, HostClient } from "../client/hostClient.ts";
import { ClientError } from "../client/hostSocket.ts";
import { readInstallation } from "../client/installation.ts";
import { commandHelp, listCommands } from "../domain/commands/help.ts";
import { type Manifest, type ManifestCommand, onlyForPeople } from "../domain/commands/manifest.ts";
import { matchCommand, readInput, UsageError } from "../domain/commands/parseWords.ts";
import type { FailureKind } from "../domain/host/localProtocol.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import { hostVerbs } from "./hostVerbs.ts";
import { readStdin } from "./readStdin.ts";
import { sortWords } from "./sortWords.ts";

/** The command table as JSON, put here by the build. */
declare const COMMAND_MANIFEST: string;

const EXIT_CODES: Readonly<Record<FailureKind, number>> = { failed: 1, refused: 1, usage: 2, timeout: 124 };
const HELP_FLAGS = ["--help", "-h"];

const manifest = JSON.parse(COMMAND_MANIFEST) as Manifest;
const client = new HostClient(readInstallation(import.meta.dirname));

function helpFor(words: ReadonlyArray<string>): string {
  const command = matchCommand(manifest, words)?.command;
  const family = manifest.filter(({ name }) => name.startsWith(`${words[0]} `));
  return command ? commandHelp(command) : listCommands(family.length > 0 ? family : manifest);
}

function unknownCommand([first = "", second]: ReadonlyArray<string>): UsageError {
  const family = manifest.filter(({ name, hidden }) => !hidden && name.startsWith(`${first} `));
  if (family.length > 0) {
    const verbs = family.map(({ name }) => name.slice(first.length + 1)).join(", ");
    const given = second === undefined ? "" : `, not "${oneLine(second, 40)}"`;
    return new UsageError(`\`ember ${first}\` takes one of ${verbs}${given}.`);
  }
  const kind = first.startsWith("-") ? "flag" : "command";
  return new UsageError(
    `There is no ${kind} "${oneLine(first, 40)}". Run \`ember --help\` to list the commands.`,
  );
}

async function perform(command: ManifestCommand, input: Record<string, unknown>): Promise<Answer> {
  if (command.runs === "local") {
    const { runLocal } = await import("./local/runLocal.ts");
    return runLocal(client, command.name, input);
  }

  const verb = hostVerbs[command.name];
  if (verb === undefined) {
    return client.run(command.name, input, command.usesEnvironment);
  }
  if (!command.agentsMayCall && (await client.isAgent())) {
    throw new ClientError("refused", onlyForPeople(command.name));
  }
  return verb(client, input);
}

/** Gives what to print. */
async function run(given: ReadonlyArray<string>): Promise<string> {
  const leadingJson = given[0] === "--json";
  const typed = given.slice(leadingJson ? 1 : 0);
  const words = typed.length > 0 ? typed : [client.token === undefined ? "open" : "help"];

  if (["--version", "-v", "version"].includes(words[0] ?? "")) {
    return client.installation.build.version;
  }
  if (["help", ...HELP_FLAGS].includes(words[0] ?? "")) {
    return helpFor(words.slice(1));
  }

  const match = matchCommand(manifest, words);
  if (match === undefined) {
    if (HELP_FLAGS.includes(words[1] ?? "")) {
      return helpFor(words);
    }
    throw unknownCommand(words);
  }

  const { command } = match;
  const sorted = sortWords(command, match.words);
  if (sorted.flags.some(({ name }) => HELP_FLAGS.includes(name))) {
    return commandHelp(command);
  }

  const flags = sorted.flags.filter(({ name, value }) => name !== "--json" || value !== undefined);
  const input = readInput(command, { ...sorted, flags });
  const piped = command.fields.find(({ name, fromStdin }) => fromStdin && input[name] === "-");
  if (piped !== undefined) {
    input[piped.name] = await readStdin();
  }

  const { value, text } = await perform(command, input);
  return leadingJson || flags.length < sorted.flags.length ? JSON.stringify(value) : text;
}

// A reader such as `head` may leave before everything is written.
process.stdout.on("error", () => process.exit());

try {
  const output = await run(process.argv.slice(2));
  if (output !== "") {
    process.stdout.write(`${output}\n`);
  }
} catch (error) {
  const kind = error instanceof ClientError ? error.kind : error instanceof UsageError ? "usage" : "failed";
  process.stderr.write(`ember: ${oneLine(error instanceof Error ? error.message : String(error))}\n`);
  process.exitCode = EXIT_CODES[kind];
}
