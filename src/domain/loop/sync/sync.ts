/** Lays the PRDs, as their files have them, over the state. */
import { oneLine } from "../../text/oneLine.ts";
import { isFinished, withPrdStatuses } from "../order.ts";
import { loopPaths } from "../paths.ts";
import { findCycles, resolveDependencies } from "../prd/dependencies.ts";
import { idKey, prdIdOf } from "../prd/ids.ts";
import type { WrittenPrd } from "../prd/parse.ts";
import type { LoopState, Prd, Slice } from "../state.ts";
import { type Change, carryCriteria } from "./criteria.ts";
import { syncSlices } from "./slices.ts";

export interface PrdFolder {
  readonly prds: ReadonlyArray<WrittenPrd>;
  /** Files that are there and cannot be read. What the state says of them stays. */
  readonly unreadable: ReadonlyArray<{ readonly filename: string; readonly fault: string }>;
  readonly warnings: ReadonlyArray<string>;
}

export interface Synced {
  readonly state: LoopState;
  /** What forbids a run, a sentence each: a missing dependency, a cycle, a repeated id, an unreadable PRD. */
  readonly faults: ReadonlyArray<string>;
  /** What the user must be told, such as the name of a PRD with no criteria. */
  readonly warnings: ReadonlyArray<string>;
  /** Criteria, as `001 AC-002`, that differ from the state on disk. */
  readonly changes: Readonly<Record<"added" | "reopened" | "removed" | "ticked", ReadonlyArray<string>>>;
}

function pathOf({ filename }: { readonly filename: string }): string {
  return `${loopPaths.prds}/${oneLine(filename)}`;
}

function syncPrd(state: LoopState, written: WrittenPrd, earlier: Prd | undefined, now: string) {
  const id = earlier?.id ?? written.id;
  const before = Object.values(earlier?.criteria ?? {});
  const carried = carryCriteria(written.criteria, before, { now, believesTicks: state.currentRun === null });
  const criteria = Object.fromEntries(carried.map(({ criterion }) => [criterion.id, criterion]));
  const { title, filename, priority } = written;

  const prd: Prd = { ...earlier, id, title, filename, status: "pending", priority, dependsOn: [], criteria };
  const slices = Object.values(state.slices).filter(({ prdId }) => prdId === id);
  const removed = before.filter((criterion) => !Object.hasOwn(criteria, criterion.id));
  return { written, prd, carried, removed, slices: syncSlices(id, carried, slices, now) };
}

export function syncState(state: LoopState, folder: PrdFolder, root: string, now: string): Synced {
  const faults = [
    ...folder.unreadable.map(({ fault }) => fault),
    ...folder.prds.flatMap((prd) => prd.faults),
  ];
  const earlier = new Map(Object.values(state.prds).map((prd) => [idKey(prd.id), prd]));

  const synced = [...Map.groupBy(folder.prds, ({ id }) => idKey(id))].map(([key, files]) => {
    const known = earlier.get(key);
    const written = files.find(({ filename }) => filename === known?.filename) ?? (files[0] as WrittenPrd);
    if (files.length > 1) {
      faults.push(`${files.map(pathOf).join(" and ")} have the same id, ${written.id}. Rename all but one.`);
    }
    return syncPrd(state, written, known, now);
  });

  const present = new Set(synced.map(({ prd }) => prd.id));
  const unreadable = new Set(folder.unreadable.map(({ filename }) => idKey(prdIdOf(filename))));
  const others = [...earlier.values()]
    .filter(({ id }) => !present.has(id))
    .map((prd): Prd => (unreadable.has(idKey(prd.id)) ? prd : { ...prd, status: "archived" }));

  // A finished PRD may be deleted, and still be depended on.
  const nameable = [
    ...synced.map(({ prd }) => prd),
    ...others.filter((prd) => prd.status !== "archived" || isFinished(prd)),
    ...folder.unreadable.map(({ filename }) => ({ id: prdIdOf(filename), filename, title: "" })),
  ];
  const prds = synced.map(({ prd, written }): Prd => {
    const { ids, unknown } = resolveDependencies(written.dependsOn, nameable);
    for (const name of unknown) {
      faults.push(
        `${pathOf(prd)} depends on "${oneLine(name, 60)}", and there is no such PRD. Correct its Depends-On.`,
      );
    }
    const mentioned = resolveDependencies(written.mentions, nameable).ids.filter((id) => id !== prd.id);
    return { ...prd, dependsOn: [...new Set([...ids, ...mentioned])] };
  });
  for (const cycle of findCycles(prds)) {
    faults.push(
      `These PRDs depend on each other: ${cycle.join(" → ")}. Remove one of those from its Depends-On.`,
    );
  }

  const slices: ReadonlyArray<Slice> = [
    ...Object.values(state.slices).filter(({ prdId }) => !present.has(prdId)),
    ...synced.flatMap((each) => each.slices),
  ];
  const changed = (wanted: Change): ReadonlyArray<string> =>
    synced.flatMap(({ prd, carried }) =>
      carried.filter(({ change }) => change === wanted).map(({ criterion }) => `${prd.id} ${criterion.id}`),
    );

  return {
    state: withPrdStatuses({
      ...state,
      projectRoot: root,
      lastSyncedAt: now,
      prds: Object.fromEntries([...prds, ...others].map((prd) => [prd.id, prd])),
      slices: Object.fromEntries(slices.map((slice) => [slice.id, slice])),
    }),
    faults,
    warnings: [...folder.warnings, ...folder.prds.flatMap((prd) => prd.warnings)],
    changes: {
      added: changed("added"),
      reopened: changed("reopened"),
      ticked: changed("ticked"),
      removed: synced.flatMap(({ prd, removed }) => removed.map(({ id }) => `${prd.id} ${id}`)),
    },
  };
}
