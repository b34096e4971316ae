import * as Effect from "effect/Effect";
import type { Git } from "../../services/Git.ts";
import { Loop, type StartRequest } from "../../services/Loop.ts";
import { LoopFiles } from "../../services/LoopFiles.ts";
import type { Caller } from "../domain/commands/caller.ts";
import { statusOf } from "../domain/loop/status.ts";
import type { Handlers } from "./handlers.ts";
import { withWhereabouts } from "./prd/whereabouts.ts";

function folderOf({ cwd }: Caller): string {
  return cwd ?? ".";
}

/** Of criteria that count as done, and whose work has been taken off the branch since. */
const goneWarnings = Effect.fnUntraced(
  function* (folder: string) {
    const files = yield* LoopFiles;
    const root = yield* files.locate(folder);
    const status = statusOf(root, { state: yield* files.readState(root), faults: [], warnings: [] }, false);
    return (yield* withWhereabouts(status)).warnings;
  },
  Effect.orElseSucceed(() => []),
);

const start = Effect.fnUntraced(function* (request: StartRequest) {
  const report = yield* (yield* Loop).start(request);
  return { ...report, warnings: [...report.warnings, ...(yield* goneWarnings(request.folder))] };
});

export const loopRunHandlers: Handlers<Git | Loop | LoopFiles> = {
  run: (input, caller) => start({ ...input, command: "run", folder: folderOf(caller) }),
  afk: (input, caller) => start({ ...input, command: "afk", folder: folderOf(caller) }),
  resume: (input, caller) => Loop.use((loop) => loop.resume({ ...input, folder: folderOf(caller) })),
};
