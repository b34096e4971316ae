/** Adding sources to a map, and taking them away. */
import { realpath } from "node:fs/promises";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { Git } from "../../services/Git.ts";
import { MapRefused } from "../../services/MapWatcher.ts";
import { limits } from "../../src/domain/limits.ts";
import { editsBetween, withoutSource } from "../../src/domain/map/difference.ts";
import { applyEdits } from "../../src/domain/map/edits.ts";
import {
  githubRepositoryOf,
  identify,
  isSameSource,
  type NamedSource,
  readSource,
  shortName,
} from "../../src/domain/map/namedSources.ts";
import type { Source } from "../../src/domain/map/source.ts";
import { nextVersion, type StoredMap } from "../../src/domain/map/stored.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { isFolder } from "./probeFolder.ts";
import { rejection, worldOf } from "./world.ts";

/** A source that was found to be there. `origin` is the GitHub repository that a folder was cloned from. */
export interface CheckedSource {
  readonly source: NamedSource;
  readonly origin?: string | undefined;
}

export const checkSource = Effect.fnUntraced(function* (named: NamedSource) {
  if (named.kind !== "folder") {
    return { source: named } satisfies CheckedSource;
  }
  if (!(yield* isFolder(named.address))) {
    return yield* new MapRefused({
      message: `There is no folder ${oneLine(named.address, 300)}. Check the path, and put quotes around what has spaces.`,
    });
  }

  const git = yield* Git;
  const address = yield* Effect.promise(() => realpath(named.address).catch(() => named.address));
  const repository = yield* git.find(address);
  const remote = repository && (yield* Effect.orElseSucceed(git.origin(repository), () => undefined));
  return {
    source: { kind: "folder", address },
    origin: githubRepositoryOf(remote ?? ""),
  } satisfies CheckedSource;
});

function including(sources: ReadonlyArray<Source>, named: NamedSource): ReadonlyArray<Source> {
  const same = sources.find((source) => isSameSource(source, named));
  return same === undefined
    ? [...sources, identify(named, sources)]
    : sources.map((source) => (source === same ? { ...named, ...same } : source));
}

/** One that is there already changes nothing. A folder brings its GitHub origin with it. */
export function withSource(
  sources: ReadonlyArray<Source>,
  { source, origin }: CheckedSource,
): ReadonlyArray<Source> {
  const added = including(sources, source);
  const clone = added.find((known) => isSameSource(known, source))?.id;
  return origin === undefined || clone === undefined
    ? added
    : including(added, { kind: "github", address: origin, clone });
}

export function checkCount(sources: ReadonlyArray<unknown>): Effect.Effect<void, MapRefused> {
  const message = `A map has at most ${limits.mapSources} sources. Name fewer, or make two maps.`;
  return sources.length > limits.mapSources ? Effect.fail(new MapRefused({ message })) : Effect.void;
}

export function findSource({ sources }: StoredMap, reference: string): Source | undefined {
  const named = Result.getOrUndefined(readSource(reference));
  return (
    sources.find(({ id }) => id === reference) ??
    sources.find(
      (source) => source.address === reference || (named !== undefined && isSameSource(source, named)),
    )
  );
}

/** A folder takes the repository that it is a clone of with it. */
export function dropSource(map: StoredMap, source: Source, at: number) {
  const dropped = map.sources
    .filter(({ id, clone }) => id === source.id || clone === source.id)
    .map(({ id }) => id);
  const isKept = (id: string) => !dropped.includes(id);
  const summary = `Removed the source ${shortName(source)}`;
  const edits = editsBetween(map, dropped.reduce(withoutSource, map));
  const world = { ...worldOf(map), isOutOfReach: () => false };
  const after = applyEdits(map, { summary, edits, whyRemoved: summary }, world);
  if (Result.isFailure(after)) {
    return rejection("The edits were rejected.", after.failure);
  }
  return {
    ...nextVersion(map, after.success, { at, by: "scan", summary, commits: [] }),
    sources: map.sources.filter(({ id }) => isKept(id)),
    marks: Object.fromEntries(Object.entries(map.marks).filter(([id]) => isKept(id))),
    scan: { ...map.scan, sources: map.scan.sources.filter(isKept) },
  };
}
