import * as Data from "effect/Data";
import type { Agent } from "../agent/agent.ts";
import { installCommand } from "../agent/setup.ts";
import { oneLine } from "../text/oneLine.ts";
import { causeOf } from "./failureCause.ts";
import type { ReportedFailure } from "./headless.ts";

type Explained = { readonly message: string };

/** The run never started: the request is wrong, the mode cannot be enforced, or the queue is full. */
export class RunRefused extends Data.TaggedError("RunRefused")<Explained> {}

export class NotInstalled extends Data.TaggedError("NotInstalled")<Explained> {}

export class NotSignedIn extends Data.TaggedError("NotSignedIn")<Explained> {}

export class RateLimited extends Data.TaggedError("RateLimited")<
  Explained & {
    /** Epoch milliseconds, when the CLI tells. */
    readonly resetsAt: number | null;
  }
> {}

export class RunTimedOut extends Data.TaggedError("RunTimedOut")<Explained> {}

/** No reply, too much output, or a structured answer that could not be repaired. */
export class BadOutput extends Data.TaggedError("BadOutput")<Explained> {}

/** The CLI died, or reported any other failure, such as an error of its model's API. */
export class RunCrashed extends Data.TaggedError("RunCrashed")<Explained> {}

export type RunError =
  RunRefused | NotInstalled | NotSignedIn | RateLimited | RunTimedOut | BadOutput | RunCrashed;

const QUOTED_CHARACTERS = 400;

/** A CLI's own words, fit to stand inside a sentence. */
export function quoted(words: string): string {
  return `"${oneLine(words, QUOTED_CHARACTERS)}"`;
}

export function tryByHand(agent: Agent): string {
  return `Try again, or start \`${agent.programs[0]}\` in a session to see more.`;
}

export function notInstalled(agent: Agent, platform: string): NotInstalled {
  const install = installCommand(agent.setup, platform);
  return new NotInstalled({ message: `${agent.name} is not installed. To install it: ${install}` });
}

export function timedOut(agent: Agent, milliseconds: number): RunTimedOut {
  const cause = `${agent.name} had not finished after ${milliseconds / 1000} s, and was stopped`;
  return new RunTimedOut({ message: `${cause}. Allow more time, or ask for less.` });
}

export function errorFor(agent: Agent, failure: ReportedFailure, now: number): RunError {
  const cause = causeOf(failure, now);
  const said = quoted(failure.message);
  switch (cause.kind) {
    case "notSignedIn":
      return new NotSignedIn({
        message: `${agent.name} is not signed in: ${said}. To sign in, ${agent.setup.signIn}.`,
      });
    case "rateLimited": {
      const { resetsAt } = cause;
      const when = resetsAt === null ? "later" : `after ${describeTime(resetsAt)}`;
      const message = `${agent.name} is rate limited: ${said}. Try again ${when}, or use another agent.`;
      return new RateLimited({ message, resetsAt });
    }
    case "other":
      return new RunCrashed({ message: `${agent.name} failed: ${said}. ${tryByHand(agent)}` });
  }
}

function describeTime(time: number): string {
  return new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "medium" });
}
