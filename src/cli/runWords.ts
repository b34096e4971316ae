import { type Answer, HostClient } from "../client/hostClient.ts";
import { ClientError } from "../client/hostSocket.ts";
import { readInstallation } from "../client/installation.ts";
import type { ManifestCommand } from "../domain/commands/manifest.ts";
import { UsageError } from "../domain/commands/parseWords.ts";
import type { FailureKind } from "../domain/host/localProtocol.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import { printable, printableJson } from "../domain/text/printable.ts";
import { reasonOf } from "../domain/text/reasonOf.ts";
import type { Outcome } from "../domain/work/job.ts";
import { cacheCompiledCode } from "./compileCache.ts";
import { hostVerbs } from "./hostVerbs.ts";
import { isForHost } from "./local/isForHost.ts";
import { readStdin } from "./readStdin.ts";
import { readManifest, readWords } from "./readWords.ts";

const EXIT_CODES: Readonly<Record<FailureKind, number>> = { failed: 1, refused: 1, usage: 2, timeout: 124 };

/** A wait that ends badly still prints what it has, so it is no error. */
const OUTCOME_CODES: Readonly<Record<Outcome, number>> = {
  finished: 0,
  failed: 1,
  question: 1,
  timeout: 124,
};

const NOTES_VERB = /^(notes?|todo)\b/;

async function perform(
  client: HostClient,
  command: ManifestCommand,
  input: Record<string, unknown>,
  wantsJson: boolean,
): Promise<Answer> {
  if (command.runs === "local") {
    if (await isForHost(client, command.name)) {
      return client.run(command.name, input);
    }
    cacheCompiledCode(client.installation);
    if (NOTES_VERB.test(command.name)) {
      const { runNotes } = await import("./local/runNotes.ts");
      return runNotes(client, command.name, input, wantsJson);
    }
    const { runLocal } = await import("./local/runLocal.ts");
    return runLocal(client, command.name, input, wantsJson);
  }

  if (command.name === "complete" || command.name === "completions") {
    const { completionVerbs } = await import("./completions/verbs.ts");
    const manifest = readManifest(client.installation.distribution);
    return completionVerbs[command.name]({ client, manifest }, input);
  }

  const verb = hostVerbs[command.name];
  if (verb === undefined) {
    return client.run(command.name, input, command.usesEnvironment);
  }
  if (!command.agentsMayCall && (await client.isAgent())) {
    // The host refuses it, and logs that.
    return client.run(command.name, input);
  }
  return verb(client, input);
}

/** Gives what to print. */
async function run(client: HostClient, given: ReadonlyArray<string>): Promise<string> {
  const isBare = given.every((word, index) => index === 0 && word === "--json");
  const words = isBare ? [...given, client.token === undefined ? "open" : "help"] : given;
  const request = readWords(client.installation.distribution, words);
  if (request.kind === "help") {
    return request.text;
  }

  const { command, input } = request;
  if (command.name === "mcp") {
    cacheCompiledCode(client.installation);
    const { serveTools } = await import("./mcp/serve.ts");
    await serveTools(client, {
      guideInTools: input.guideInTools === true,
      isOrchestrator: input.orchestrator === true,
    });
    return "";
  }

  const piped = command.fields.find(
    ({ name, fromStdin }) => fromStdin && [input[name]].flat().join(" ") === "-",
  );
  if (piped !== undefined) {
    const text = await readStdin();
    input[piped.name] = piped.many ? [text] : text;
  }

  const { value, text, warning } = await perform(client, command, input, request.json);
  if (warning !== undefined) {
    process.stderr.write(`ember: ${oneLine(warning)}\n`);
  }
  if (command.exitsByOutcome) {
    process.exitCode = OUTCOME_CODES[(value as { outcome?: Outcome }).outcome ?? "finished"];
  }
  if (request.json) {
    return printableJson(value);
  }
  // Only a document still has control characters here, and only a pipe may have them.
  return process.stdout.isTTY ? printable(text) : text;
}

/** Runs the command, prints its answer or its failure, and sets the exit code. */
export async function runWords(distribution: string, words: ReadonlyArray<string>): Promise<void> {
  try {
    const output = await run(new HostClient(readInstallation(distribution)), words);
    if (output !== "") {
      process.stdout.write(`${output}\n`);
    }
  } catch (error) {
    const kind = error instanceof ClientError ? error.kind : error instanceof UsageError ? "usage" : "failed";
    process.stderr.write(`ember: ${oneLine(reasonOf(error))}\n`);
    process.exitCode = EXIT_CODES[kind];
  }
}
