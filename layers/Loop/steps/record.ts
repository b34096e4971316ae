/** Writes the slice's result everywhere that it belongs. Each write is the same if it is made again. */
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import { LoopFiles } from "../../../services/LoopFiles.ts";
import { loopPaths } from "../../../src/domain/loop/paths.ts";
import { type Ending, subjectOf } from "../../../src/domain/loop/run/journal.ts";
import { lessonsIn } from "../../../src/domain/loop/run/prompts.ts";
import { nextFixId, stateAfter, withProgressOf } from "../../../src/domain/loop/run/settle.ts";
import { putBack } from "../guard.ts";
import type { SliceInHand } from "../SliceInHand.ts";

function isMemoryDirty({ checkout }: SliceInHand) {
  const status = checkout.text(["status", "--porcelain", "--untracked-files=all", "--", loopPaths.memory]);
  return Effect.map(status, (text) => text !== "");
}

/** Otherwise the loop would leave dirty a file that it found clean. */
const commitMemory = Effect.fnUntraced(function* (slice: SliceInHand) {
  const { checkout, id } = slice;
  const { memory } = loopPaths;
  if (yield* isMemoryDirty(slice)) {
    yield* checkout.stage([memory]);
    yield* checkout.text([
      "commit",
      "--quiet",
      "--only",
      `--message=[ember] Note what was learned`,
      `--message=From ${id}.`,
      "--",
      memory,
    ]);
  }
});

function describe({ journal }: SliceInHand, { result, summary }: Ending): string {
  switch (result) {
    case "done":
      return `Done. ${summary}`;
    case "failed":
      return `Reverted, and ${nextFixId(journal.before, subjectOf(journal).prd.id)} will try again. ${summary}`;
    case "blocked":
      return `Reverted, and blocked: it has had all of its fixes. ${summary}`;
    case "unproven":
      return `Unproven. ${summary}`;
    case "abandoned":
      return `Abandoned, and pending again. ${summary}`;
  }
}

export const record = Effect.fnUntraced(function* (slice: SliceInHand, ending: Ending) {
  const files = yield* LoopFiles;
  const { checkout, run } = slice;
  const lessons = ending.result === "done" ? lessonsIn(slice.journal.reply) : [];
  if (slice.journal.completedAt === null) {
    // Branches that each added to it would all conflict. A workspace's lessons go to the main checkout.
    const commitsMemory =
      lessons.length > 0 && slice.journal.workspace === null && !(yield* isMemoryDirty(slice));
    yield* slice.save({ commitsMemory, completedAt: new Date(yield* Clock.currentTimeMillis).toISOString() });
  }

  const { journal } = slice;
  const outcome = describe(slice, ending);
  const state = stateAfter(journal, ending);
  yield* putBack(slice);

  for (const root of new Set([checkout.root, run.facts.root])) {
    yield* lessons.length > 0 ? files.remember(root, lessons) : Effect.void;
    yield* files.addProgress(
      root,
      slice.id,
      [outcome, ...lessons.map((lesson) => `Learned: ${lesson}`)].join(" "),
    );
  }
  if (journal.commitsMemory) {
    yield* commitMemory(slice);
  }

  yield* files.restoreState(checkout.root, state);
  if (journal.workspace !== null) {
    yield* files.updateState(run.facts.root, (origin) =>
      withProgressOf(origin, state, subjectOf(journal).prd.id),
    );
  }
  const leftovers = journal.bystanders.filter(({ changedAt }) => changedAt === null).map(({ path }) => path);
  yield* run.facts.store.saveLeftovers(journal.workspace, leftovers);
  yield* run.facts.store.remove(journal);

  run.attempts.push(slice.attempt(ending.result, ending.summary));
  yield* slice.tell("result", outcome);
});
