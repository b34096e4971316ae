import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import { oneLine } from "../text/oneLine.ts";

/**
 * `offline` is tried again soon. `signIn`, `missing` and `mismatch` need a person, so they are tried only
 * now and then. `asking` is a question of ssh's, and `paused` lasts until `remote connect`.
 */
export const LinkState = Schema.Literals([
  "connected",
  "connecting",
  "asking",
  "installing",
  "offline",
  "signIn",
  "missing",
  "mismatch",
  "paused",
]);
export type LinkState = typeof LinkState.Type;

/** A question of ssh's, in its own words. `confirm` is answered with yes or no, and `secret` unseen. */
export const SshPrompt = Schema.Struct({
  id: Schema.String,
  kind: Schema.Literals(["confirm", "secret"]),
  text: Schema.String,
});
export type SshPrompt = typeof SshPrompt.Type;

export const Machine = Schema.Struct({
  name: Schema.String,
  target: Schema.String,
  state: LinkState,
  /** What is wrong or under way, and the next step. It may be empty. */
  reason: Schema.String,
  /** Of the Ember that last answered there. */
  version: Schema.NullOr(Schema.String),
  /** The side whose Ember is older, if either is. */
  older: Schema.NullOr(Schema.Literals(["here", "there"])),
  sessions: Schema.Int,
  prompt: Schema.NullOr(SshPrompt),
});
export type Machine = typeof Machine.Type;

export function isUnderWay(state: LinkState): boolean {
  return state === "connecting" || state === "installing";
}

/** With one letter, a folder such as `c:/src` would be a drive on Windows. */
const NAME = /^[a-z][a-z0-9._-]{1,31}$/;

/** A host, `user@host`, an alias or an `ssh://` address. ssh puts parts of it into a ProxyCommand's shell line. */
const TARGET = /^[\p{L}\p{N}_[][\p{L}\p{N}_.@:%+/[\]-]{0,254}$/u;

export function foldedName(typed: string): string {
  return typed.trim().toLowerCase();
}

export function checkName(typed: string): Result.Result<string, string> {
  const name = foldedName(typed);
  return NAME.test(name)
    ? Result.succeed(name)
    : Result.fail(
        `"${oneLine(typed, 40)}" cannot be a machine's name. Use 2 to 32 of a-z, digits, dots, dashes and underscores, starting with a letter.`,
      );
}

export function checkTarget(typed: string): Result.Result<string, string> {
  const target = typed.trim();
  return TARGET.test(target) && !target.includes("@-")
    ? Result.succeed(target)
    : Result.fail(
        `"${oneLine(typed, 60)}" is not an ssh target. Give a host, user@host or ssh://user@host:port, and put options in ~/.ssh/config.`,
      );
}

export function notConnected({ name, state, reason }: Pick<Machine, "name" | "state" | "reason">): string {
  const isReconnecting = state === "offline" || isUnderWay(state);
  return isReconnecting
    ? `${name} is not connected, so nothing was sent. Try again once \`ember remote list\` shows it back.`
    : `${name} is not connected, so nothing was sent. ${reason}`;
}
