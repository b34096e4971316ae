/** `model.json`, and each file in `versions/`. One file holds all, so one rename commits a change. */
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import { limits } from "../limits.ts";
import { counted } from "../text/counted.ts";
import { oneLine } from "../text/oneLine.ts";
import { reasonOf } from "../text/reasonOf.ts";
import { describeChanges, summarise } from "./describeChanges.ts";
import { differenceOf } from "./difference.ts";
import { type Commit, HistoryEntry } from "./history.ts";
import { type Architecture, emptyArchitecture, MapModel } from "./model.ts";
import { problemsOf } from "./soundness.ts";
import { Source } from "./source.ts";
import { MapFailure, MapStatus } from "./status.ts";

const MAP_FORMAT = 1;

const COMMITS_IN_ENTRY = 20;
const SUMMARY_CHARACTERS = 400;

/** The history goes to every window with each version, so older entries give way to very large ones. */
const KEPT_CHANGES = 10_000;

const ByKey = Schema.Record(Schema.String, Schema.String);

/** What a scan leaves for the next one. */
const ScanMemory = Schema.Struct({
  /** The id that was given to each thing that a scan has known, by each way of recognising it. */
  ids: ByKey,
  /** The sources that have been scanned. */
  sources: Schema.Array(Schema.String),
  /** The manifests that could be read, each as `source:path`. */
  manifests: Schema.Array(Schema.String),
  warnings: Schema.Array(Schema.String),
});

export const StoredMap = Schema.Struct({
  format: Schema.Literal(MAP_FORMAT),
  ...MapModel.fields,
  sources: Schema.Array(Source),
  usesAgent: Schema.Boolean,
  /** Null for the default one. */
  agent: Schema.NullOr(Schema.String),
  /** An agent has edited it, so a scan may only add to it. */
  completed: Schema.Boolean,
  /** For each source, the state that the model accounts for, such as a commit's id. */
  marks: ByKey,
  /** The marks for which a run was cancelled. None starts by itself until they change. */
  declined: Schema.NullOr(ByKey),
  failure: Schema.NullOr(MapFailure),
  failuresInARow: Schema.Int,
  /** When each automatic run of the last day began. */
  automaticRuns: Schema.Array(Schema.Finite),
  seen: MapStatus.fields.seen,
  scan: ScanMemory,
  /** The newest first. */
  history: Schema.Array(HistoryEntry),
});
export type StoredMap = typeof StoredMap.Type;

export type NewMap = Pick<StoredMap, "id" | "name" | "about" | "sources" | "usesAgent" | "agent">;

export function blankMap({ id, name, about, ...rest }: NewMap, now: number): StoredMap {
  return {
    format: MAP_FORMAT,
    id,
    name,
    about,
    version: 0,
    ...emptyArchitecture,
    ...rest,
    completed: false,
    marks: {},
    declined: null,
    failure: null,
    failuresInARow: 0,
    automaticRuns: [],
    seen: { version: 1, at: now },
    scan: { ids: {}, sources: [], manifests: [], warnings: [] },
    history: [],
  };
}

export function modelOf({ id, name, about, version, parts, connections, flows }: StoredMap): MapModel {
  return { id, name, about, version, parts, connections, flows };
}

export interface Unusable {
  readonly isNewer: boolean;
  readonly reason: string;
}

export function parseStoredMap(text: string): Result.Result<StoredMap, Unusable> {
  const damaged = (reason: string) => ({ isNewer: false, reason: oneLine(reason, 200).replace(/\.$/, "") });
  const parsed = Result.try({
    try: (): unknown => JSON.parse(text),
    catch: (error) => damaged(reasonOf(error)),
  });

  return Result.flatMap(parsed, (json) => {
    const format = (json as { format?: unknown } | null)?.format;
    if (typeof format === "number" && format > MAP_FORMAT) {
      return Result.fail({
        isNewer: true,
        reason: `its format is ${format}, and this Ember reads ${MAP_FORMAT}`,
      });
    }
    const decoded = Schema.decodeUnknownResult(StoredMap)(json);
    if (Result.isFailure(decoded)) {
      return Result.fail(damaged(decoded.failure.message));
    }
    const [problem] = problemsOf(decoded.success);
    return problem === undefined ? Result.succeed(decoded.success) : Result.fail(damaged(problem));
  });
}

function trimmed(history: ReadonlyArray<HistoryEntry>): HistoryEntry[] {
  let changes = 0;
  return history.slice(0, limits.mapHistoryEntries).filter((entry, index) => {
    changes += entry.changes.length;
    return index === 0 || changes <= KEPT_CHANGES;
  });
}

export interface Occasion {
  readonly at: number;
  readonly by: HistoryEntry["by"];
  /** If it is empty, the changes speak for themselves. */
  readonly summary: string;
  readonly commits: ReadonlyArray<Commit>;
}

/** The next version, with its history entry. If nothing differs, it is the same map. */
export function nextVersion(map: StoredMap, after: Architecture, occasion: Occasion): StoredMap {
  const changes = describeChanges(map, after);
  if (changes.length === 0) {
    return map;
  }

  const isFirst = map.version === 0;
  const size = `${counted(after.parts.length, "part")} and ${counted(after.connections.length, "connection")}`;
  const entry: HistoryEntry = {
    version: map.version + 1,
    at: occasion.at,
    by: occasion.by,
    summary: oneLine(
      occasion.summary.trim() || (isFirst ? `First mapped: ${size}` : summarise(changes)),
      SUMMARY_CHARACTERS,
    ),
    changes: isFirst ? [] : changes,
    commits: occasion.commits.slice(0, COMMITS_IN_ENTRY),
    removed: {
      parts: differenceOf(map.parts, after.parts).removed,
      connections: differenceOf(map.connections, after.connections).removed,
    },
  };
  const { parts, connections, flows } = after;
  return {
    ...map,
    parts,
    connections,
    flows,
    version: entry.version,
    history: trimmed([entry, ...map.history]),
  };
}
