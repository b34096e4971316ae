/** An agent's write to Linear. Teams name their own states, so only Linear can tell which ones finish an issue. */
import * as Effect from "effect/Effect";
import { refused } from "../../domain/commands/CommandError.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import { oneLine } from "../../domain/text/oneLine.ts";
import { isFinishing } from "../../domain/tracker/linear.ts";
import { type LinearWrite, stateAskedFor } from "../linear.ts";
import { standingOf } from "./standing.ts";

const READ_ONLY =
  "For a sub-agent or a headless run, Linear is read-only. Put the change that you would make in your report.";

/** The handler's `input` names the state by its id, so that a name cannot come to mean another. A person is `shown` its name. */
export const guardLinear = Effect.fnUntraced(function* (input: LinearWrite, caller: Caller) {
  const { role } = yield* standingOf(caller);
  if (role !== "agent" && role !== "orchestrator") {
    return yield* refused(READ_ONLY);
  }

  const state = yield* stateAskedFor(input);
  if (state !== undefined && isFinishing(state)) {
    return yield* refused(
      `Only a person can move an issue to ${oneLine(state.name, 60)}, since that finishes it. Nothing was changed. Leave it in an open state, and tell the user that it is ready.`,
    );
  }
  return state === undefined
    ? { input, shown: input }
    : { input: { ...input, state: state.id }, shown: { ...input, state: state.name } };
});
