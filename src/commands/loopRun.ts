import * as Effect from "effect/Effect";
import { Foreground } from "../../services/Foreground.ts";
import type { Git } from "../../services/Git.ts";
import { Loop, type StartRequest } from "../../services/Loop.ts";
import { LoopFiles } from "../../services/LoopFiles.ts";
import type { Caller } from "../domain/commands/caller.ts";
import { headline, type LoopReport } from "../domain/loop/run/report.ts";
import { whereaboutsWarnings } from "../domain/loop/whereabouts.ts";
import type { Handlers } from "./handlers.ts";
import { readSightings } from "./prd/whereabouts.ts";

function folderOf({ cwd }: Caller): string {
  return cwd ?? ".";
}

/** With files that cannot be read it finds nothing, and the loop says what is wrong with them. */
const lookForWork = Effect.fnUntraced(
  function* (folder: string) {
    const files = yield* LoopFiles;
    const root = yield* files.locate(folder);
    const state = yield* files.readState(root);
    const sightings = yield* readSightings(root, state);
    return { sightings, warnings: whereaboutsWarnings(state, sightings) };
  },
  Effect.orElseSucceed(() => ({ sightings: new Map(), warnings: [] })),
);

const showEnding = Effect.fnUntraced(function* (report: LoopReport) {
  const state = report.outcome === "finished" ? "done" : "error";
  yield* (yield* Foreground).show(report.stop.kind === "interrupted" ? "idle" : state, headline(report));
});

const start = Effect.fnUntraced(function* (request: StartRequest) {
  const { sightings } = yield* lookForWork(request.folder);
  const report = yield* (yield* Loop).start(request, sightings);
  yield* showEnding(report);
  // A slice may have undone an earlier one.
  const { warnings } = yield* lookForWork(request.folder);
  return { ...report, warnings: [...new Set([...report.warnings, ...warnings])] };
});

export const loopRunHandlers: Handlers<Foreground | Git | Loop | LoopFiles> = {
  run: (input, caller) => start({ ...input, command: "run", folder: folderOf(caller) }),
  afk: (input, caller) => start({ ...input, command: "afk", folder: folderOf(caller) }),
  resume: (input, caller) =>
    Loop.use((loop) => loop.resume({ ...input, folder: folderOf(caller) })).pipe(Effect.tap(showEnding)),
};
