import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Stream from "effect/Stream";
import type { DriverState, Sessions } from "../../services/Sessions.ts";
import type { Terminals } from "../../services/Terminals.ts";
import { failed, timedOut } from "../domain/commands/CommandError.ts";
import type { CommandInput } from "../domain/commands/table.ts";
import type { Status } from "../domain/status/status.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import type { Handlers } from "./handlers.ts";
import { resolveSession } from "./resolveSession.ts";
import { watchForText } from "./textWatch.ts";

type Wanted = CommandInput<"wait">;

function describe({ state, reason }: Status): string {
  return `${state} (${oneLine(reason, 80)})`;
}

function isWantedState({ status, prompt }: DriverState, { state, text }: Wanted): boolean {
  if (state !== undefined) {
    return state.includes(status.state);
  }
  return text !== undefined || (status.state !== "working" && prompt !== "starting");
}

/** An exited session will never change, so waiting on for it would only hang. */
const isOver = Effect.fnUntraced(function* (
  showsText: Effect.Effect<boolean>,
  state: DriverState,
  wanted: Wanted,
) {
  if (isWantedState(state, wanted) && (yield* showsText)) {
    return true;
  }
  if (state.status.state === "exited" && wanted.timeout === undefined) {
    return yield* failed(`The session has ${describe(state.status)} first. Run \`ember read\` to see why.`);
  }
  return false;
});

export const waitHandlers: Handlers<Sessions | Terminals> = {
  wait: Effect.fnUntraced(function* (input, caller) {
    const session = yield* resolveSession(input.session, caller);
    const { driver, updates } = session;
    const showsText =
      input.text === undefined ? Effect.succeed(true) : yield* watchForText(session, input.text);
    yield* driver.wakeInTurn ?? driver.wake;
    // What was typed a moment ago may be about to change a state that matches now.
    if (input.text === undefined && isWantedState(session.state(), input)) {
      yield* driver.settle;
    }

    const giveUp = Effect.suspend(() => {
      const message = `Gave up after ${input.timeout} s, with the session ${describe(session.state().status)}. Wait longer, or run \`ember read\`.`;
      return Effect.fail(timedOut(message));
    });
    const watch = updates.pipe(
      Stream.filterEffect((state) => isOver(showsText, state, input)),
      Stream.runHead,
      // Reading races with closing.
      Effect.catchDefect(() => Effect.succeedNone),
    );

    const present = session.state();
    const reached = (yield* isOver(showsText, present, input))
      ? Option.some(present)
      : yield* input.timeout === undefined
          ? watch
          : Effect.timeoutOrElse(watch, { duration: input.timeout * 1000, orElse: () => giveUp });
    if (Option.isNone(reached)) {
      return yield* failed("The session was closed during the wait. Run `ember list` to see the others.");
    }
    return { state: reached.value.status.state, reason: reached.value.status.reason };
  }, Effect.scoped),
};
