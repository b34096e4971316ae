/** Steering a loop that runs in another process. */
import * as Effect from "effect/Effect";
import { Git } from "../../services/Git.ts";
import { LoopRuns } from "../../services/LoopRuns.ts";
import { failed, timedOut } from "../domain/commands/CommandError.ts";
import type { Caller } from "../domain/commands/caller.ts";
import type { Control } from "../domain/loop/run/activity.ts";
import type { Handlers } from "./handlers.ts";

const POLL_MILLISECONDS = 100;
const STOP_SECONDS = 60;

const ask = Effect.fnUntraced(function* (control: Control, { cwd }: Caller) {
  const repository = cwd === null ? undefined : yield* (yield* Git).find(cwd);
  if (repository === undefined) {
    return yield* failed("This folder is in no git repository. Go to the one that the loop runs in.");
  }

  // A loop that works in a workspace holds the checkout that it was started in as well, and listens there.
  const runs = yield* LoopRuns;
  const owner = (yield* runs.running).find(({ slices }) =>
    slices.some(({ root }) => root === repository.root),
  );
  const root = owner?.root ?? repository.root;
  yield* runs.ask(root, control);
  return root;
});

const stop = Effect.fnUntraced(function* (caller: Caller) {
  const runs = yield* LoopRuns;
  const root = yield* ask("stop", caller);
  for (let waited = 0; yield* runs.isRunning(root); waited += POLL_MILLISECONDS) {
    if (waited > STOP_SECONDS * 1000) {
      const message = `The loop has not stopped after ${STOP_SECONDS} s. End its process: \`ember resume\` copes with that.`;
      return yield* timedOut(message);
    }
    yield* Effect.sleep(POLL_MILLISECONDS);
  }
  return {};
});

export const loopControlHandlers: Handlers<Git | LoopRuns> = {
  "loop pause": (_input, caller) => Effect.as(ask("pause", caller), {}),
  "loop continue": (_input, caller) => Effect.as(ask("continue", caller), {}),
  "loop stop": (_input, caller) => stop(caller),
};
