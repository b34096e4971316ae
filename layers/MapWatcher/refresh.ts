/** One pass over a map: probe, scan if that is due, and run an agent if that is. */
import * as Cause from "effect/Cause";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type * as Semaphore from "effect/Semaphore";
import { Config } from "../../services/Config.ts";
import { MapFailed } from "../../services/MapWatcher.ts";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import {
  afterFailure,
  afterSuccess,
  hasChanged,
  isBackingOff,
  isRunDue,
  reasonToHold,
  runsOfLastDay,
  withLateAnswers,
} from "../../src/domain/map/pacing.ts";
import type { Source } from "../../src/domain/map/source.ts";
import type { MapProgress } from "../../src/domain/map/status.ts";
import { marksOf } from "../../src/domain/map/statusOf.ts";
import type { StoredMap } from "../../src/domain/map/stored.ts";
import { describeBug } from "../../src/domain/text/describeBug.ts";
import { runAgent } from "./agentRun.ts";
import type { OpenMap } from "./OpenMap.ts";
import { probe } from "./probe.ts";

export type Occasion =
  | { readonly isAutomatic: false; readonly environment: Environment | undefined }
  /** `runs` keeps automatic runs from taking every place in the runner's queue. */
  | { readonly isAutomatic: true; readonly runs: Semaphore.Semaphore };

function isFolder({ kind }: Source): boolean {
  return kind === "folder";
}

function needsScan(open: OpenMap, map: StoredMap, isAutomatic: boolean): boolean {
  const hasNewSource = map.sources.some(({ id }) => !map.scan.sources.includes(id));
  if (!isAutomatic) {
    return hasNewSource || !map.completed;
  }
  const hasMoved = hasChanged(map.marks, marksOf(map.sources.filter(isFolder), open.readings));
  return hasNewSource || (!map.completed && (hasMoved || map.failure !== null));
}

const enter = Effect.fnUntraced(function* (open: OpenMap, stage: MapProgress["stage"]) {
  open.report({ stage, startedAt: yield* Clock.currentTimeMillis, agent: null, steps: 0, activity: "" });
});

/** The run is counted before it starts, so that a host that keeps dying cannot get round the cap. */
const runIfAllowed = Effect.fnUntraced(function* (open: OpenMap, isWaiting: boolean) {
  const map = yield* open.stored;
  const now = yield* Clock.currentTimeMillis;
  const settings = yield* (yield* Config).settings;
  open.held = reasonToHold(map, marksOf(map.sources, open.readings), settings.map, now);
  // A draft is completed only once, so that waits until its folders can be read.
  const away = map.sources.find(
    (source) => isFolder(source) && open.readings.get(source.id)?.health === "down",
  );
  if (away !== undefined && !map.completed) {
    open.held ??= `${away.address} is out of reach. Bring it back, or remove that source.`;
  }
  if (open.held === null && !isWaiting) {
    yield* open.update((latest) => ({ ...latest, automaticRuns: [...runsOfLastDay(latest, now), now] }));
    yield* runAgent(open, undefined);
  }
});

const pass = Effect.fnUntraced(function* (open: OpenMap, occasion: Occasion) {
  const { isAutomatic } = occasion;
  const environment = isAutomatic ? undefined : occasion.environment;
  const showProbing = isAutomatic ? Effect.sync(() => open.report(null)) : enter(open, "probing");

  // Folders come first: a scan then accounts for the commit that it saw, and waits for no network.
  yield* showProbing;
  yield* probe(open, isFolder);
  const remotes = Effect.andThen(
    showProbing,
    probe(open, (source) => !isFolder(source), environment),
  );
  // Decided once: a backoff that ends while the remotes are probed must not skip the scan and go on.
  const isWaiting = isAutomatic && isBackingOff(yield* open.stored, yield* Clock.currentTimeMillis);
  if (!isWaiting && needsScan(open, yield* open.stored, isAutomatic)) {
    yield* enter(open, "scanning");
    // Its parsers are loaded only by a host that needs them.
    const { scan } = yield* Effect.promise(() => import("./scan.ts"));
    yield* Effect.tapError(scan(open), () => remotes);
  }
  yield* remotes;

  const map = yield* open.stored;
  const found = marksOf(map.sources, open.readings);
  yield* open.update((latest) => withLateAnswers(latest, found));
  const isDue = isRunDue(map, found);
  if (isDue && isAutomatic) {
    return yield* occasion.runs.withPermit(runIfAllowed(open, isWaiting));
  }
  open.held = null;
  if (isDue) {
    return yield* runAgent(open, environment);
  }
  // While a failed scan backs off, its commits stay pending.
  if (!isWaiting) {
    // What a cancel declined may lie in a source that could not be probed this time.
    yield* open.update((latest) => ({ ...afterSuccess(latest, found), declined: latest.declined }));
  }
});

/** Nobody may be waiting, so a bug is shown on the map and backs off like any other failure. */
const asFailure = Effect.fnUntraced(function* (defect: unknown) {
  yield* Effect.logError("A map's refresh hit a bug", Cause.die(defect));
  return yield* new MapFailed({ message: describeBug(defect) });
});

export const refresh = Effect.fnUntraced(
  function* (open: OpenMap, occasion: Occasion) {
    yield* Effect.catch(Effect.catchDefect(pass(open, occasion), asFailure), (error) =>
      Effect.gen(function* () {
        const now = yield* Clock.currentTimeMillis;
        const notBefore = error._tag === "RateLimited" ? (error.resetsAt ?? 0) : 0;
        yield* Effect.ignore(open.update((map) => afterFailure(map, error.message, now, notBefore)));
        return yield* new MapFailed({ message: error.message });
      }),
    );
  },
  (work, open) =>
    open.turn.withPermit(
      Effect.ensuring(
        work,
        Effect.sync(() => open.report(null)),
      ),
    ),
);
