/** Reads as much of an agent's command line as attaching needs, without knowing all of its flags. */

import type { Agent } from "../agent/agent.ts";

const COULD_BE_SUBCOMMAND = /^[a-z][a-z0-9-]*$/;

function beforeTerminator(args: ReadonlyArray<string>): ReadonlyArray<string> {
  return args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
}

function flagName(word: string): string {
  return word.startsWith("-") ? (word.split("=")[0] ?? word) : word;
}

/** False for a subcommand, a headless run or a request for help, which a shim passes on untouched. */
export function opensConversation(agent: Agent, args: ReadonlyArray<string>): boolean {
  const { plainArguments, flagsWithNames, conversationWords } = agent.attach.commandLine;
  const plain = new Set([...agent.status.process.plainArguments, ...plainArguments]);
  const words = beforeTerminator(args).filter((_, index) => !flagsWithNames.includes(args[index - 1] ?? ""));
  if (words.some((word) => plain.has(flagName(word)))) {
    return false;
  }

  const [first = ""] = args;
  return conversationWords === "any" || conversationWords.includes(first) || !COULD_BE_SUBCOMMAND.test(first);
}

export function hasFlag(args: ReadonlyArray<string>, ...names: ReadonlyArray<string>): boolean {
  return beforeTerminator(args).some((word) => names.includes(flagName(word)));
}

/** Every value given as `--name value` or `--name=value`. */
export function flagValues(
  args: ReadonlyArray<string>,
  ...names: ReadonlyArray<string>
): ReadonlyArray<string> {
  return beforeTerminator(args).flatMap((word, index) => {
    const name = flagName(word);
    if (!names.includes(name)) {
      return [];
    }
    return name === word ? (args[index + 1] ?? []) : word.slice(name.length + 1);
  });
}

export function uuidAmong(words: ReadonlyArray<string>): string | undefined {
  return words.findLast((word) => /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(word));
}
