import { join } from "node:path";
import * as Cause from "effect/Cause";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Fiber from "effect/Fiber";
import * as Layer from "effect/Layer";
import * as Result from "effect/Result";
import * as Semaphore from "effect/Semaphore";
import * as Stream from "effect/Stream";
import { Config } from "../../services/Config.ts";
import { Home } from "../../services/Home.ts";
import { MapFailed, MapRefused, MapWatcher, type Work } from "../../services/MapWatcher.ts";
import { afterCancel, isRunDue, reasonToHold } from "../../src/domain/map/pacing.ts";
import { quote } from "../../src/domain/map/soundness.ts";
import { marksOf } from "../../src/domain/map/statusOf.ts";
import { modelOf } from "../../src/domain/map/stored.ts";
import { Atlas } from "./Atlas.ts";
import { everyFewMinutes } from "./everyFewMinutes.ts";
import { newsOf } from "./news.ts";
import type { OpenMap } from "./OpenMap.ts";
import { lookForCommits, probe } from "./probe.ts";
import { type Occasion, refresh } from "./refresh.ts";
import { checkCount, checkSource, dropSource, findSource, withSource } from "./sources.ts";
import { makeTouches } from "./touches.ts";

const AUTOMATIC_RUNS_AT_ONCE = 2;

type Needs = Effect.Services<ReturnType<typeof refresh>> | Stream.Services<ReturnType<typeof newsOf>>;
type Service = MapWatcher["Service"];

const make = Effect.gen(function* () {
  const atlas = new Atlas(join((yield* Home).paths.root, "maps"));
  const config = yield* Config;
  const scope = yield* Effect.scope;
  const services = yield* Effect.context<Needs>();
  const provided = Effect.provide(services);
  const touches = yield* makeTouches;
  const runs = yield* Semaphore.make(AUTOMATIC_RUNS_AT_ONCE);

  /** A refresh that is still waiting for its turn will see all that a further one would. */
  const start = Effect.fnUntraced(function* (open: OpenMap, occasion: Occasion) {
    const waiting = [...open.jobs][1];
    if (waiting !== undefined) {
      return waiting;
    }
    const job = yield* Effect.forkIn(provided(refresh(open, occasion)), scope, { startImmediately: true });
    open.jobs.add(job);
    job.addObserver(() => open.jobs.delete(job));
    return job;
  });

  /** The next probe would say the same, but may be minutes away. A refresh that has begun decides for itself. */
  const showHold = Effect.fnUntraced(function* (open: OpenMap) {
    const settings = yield* config.settings;
    const now = yield* Clock.currentTimeMillis;
    const map = yield* open.stored;
    const found = marksOf(map.sources, open.readings);
    if (open.jobs.size === 0 && isRunDue(map, found)) {
      open.held = reasonToHold(map, found, settings.map, now);
      open.changed();
    }
  });

  const cancel = Effect.fnUntraced(function* (open: OpenMap) {
    const wasWorking = open.progress !== null;
    yield* Fiber.interruptAll([...open.jobs].reverse());
    if (wasWorking) {
      yield* open.update((map) => afterCancel(map, marksOf(map.sources, open.readings)));
      yield* showHold(open);
    }
    return wasWorking;
  });

  const work = Effect.fnUntraced(function* (open: OpenMap, { environment, caller }: Work) {
    yield* open.stored;
    const job = yield* start(open, { isAutomatic: false, environment });
    if (caller === "leaves") {
      return;
    }
    const exit = yield* Effect.onInterrupt(Fiber.await(job), () =>
      caller === "owns" ? Effect.ignore(cancel(open)) : Effect.void,
    );
    const wasCancelled = Exit.isFailure(exit) && Cause.hasInterruptsOnly(exit.cause);
    yield* wasCancelled
      ? new MapFailed({ message: `Cancelled. \`ember map refresh ${open.id}\` starts again.` })
      : exit;
  });

  const create: Service["create"] = Effect.fnUntraced(function* (request, how) {
    yield* checkCount(request.sources);
    const sources = (yield* Effect.forEach(request.sources, checkSource)).reduce(withSource, []);
    yield* checkCount(sources);
    const open = yield* atlas.create({ ...request, sources });

    yield* Effect.catch(work(open, how), (failure) =>
      Effect.gen(function* () {
        if ((yield* open.stored).version === 0) {
          return yield* Effect.andThen(atlas.delete(open, true), failure);
        }
        return yield* new MapFailed({
          message: `${failure.message} The scan's draft is kept: \`ember map show ${open.id}\`.`,
        });
      }),
    );
    return open.id;
  }, provided);

  const show: Service["show"] = Effect.fnUntraced(function* (reference, version) {
    const open = yield* atlas.find(reference);
    yield* lookForCommits(open);
    yield* touches.lookOutside;
    const map = yield* open.stored;
    if (version !== undefined && version > map.version) {
      return yield* new MapRefused({
        message: `There is no version ${version}. The latest is ${map.version}.`,
      });
    }

    const isPast = version !== undefined && version < map.version;
    const shown = isPast
      ? yield* Effect.promise(() => open.folder.readVersion(version))
      : Result.succeed(map);
    if (Result.isFailure(shown)) {
      return yield* new MapFailed({ message: shown.failure });
    }
    const touched = yield* touches.touchesOn(map.sources, open.findPart(map));
    return { ...modelOf(shown.success), id: map.id, ...open.status(map), touches: touched };
  }, provided);

  const addSource: Service["addSource"] = Effect.fnUntraced(function* (reference, named, environment) {
    const open = yield* atlas.find(reference);
    const checked = yield* checkSource(named);
    const { sources } = yield* open.stored;
    yield* checkCount(withSource(sources, checked));
    yield* open.update((map) => ({ ...map, sources: withSource(map.sources, checked) }));
    yield* probe(open, ({ id }) => !sources.some((known) => known.id === id), environment);
  }, provided);

  const removeSource: Service["removeSource"] = Effect.fnUntraced(function* (reference, named) {
    const open = yield* atlas.find(reference);
    const map = yield* open.stored;
    const source = findSource(map, named);
    if (source === undefined) {
      const known = map.sources.map(({ id }) => id).join(", ") || "none";
      return yield* new MapRefused({
        message: `The map has no source ${quote(named)}. Its sources: ${known}.`,
      });
    }

    yield* Fiber.interruptAll([...open.jobs].reverse());
    const now = yield* Clock.currentTimeMillis;
    yield* open.update((latest) => dropSource(latest, source, now));
    open.readings.delete(source.id);
  });

  let isStartingProbes = false;
  const probeAll = Effect.gen(function* () {
    isStartingProbes = true;
    yield* atlas.reload;
    const idle = [...atlas.maps.values()].filter(
      ({ jobs, contents }) => jobs.size === 0 && Result.isSuccess(contents),
    );
    yield* Effect.forEach(idle, (open) => start(open, { isAutomatic: true, runs }), { discard: true });
    isStartingProbes = false;
  });
  yield* everyFewMinutes(probeAll);

  const withMap = <Value, Failure>(
    reference: string,
    act: (open: OpenMap) => Effect.Effect<Value, Failure>,
  ) => Effect.flatMap(atlas.find(reference), act);

  return MapWatcher.of({
    create,
    show,
    addSource,
    removeSource,
    list: Effect.map(atlas.reload, () => atlas.summaries()),
    history: (map) => withMap(map, (open) => Effect.map(open.stored, ({ history }) => history)),
    refresh: (map, how) => withMap(map, (open) => work(open, how)),
    cancel: (map) => withMap(map, cancel),
    useAgent: (map, agent) =>
      withMap(map, (open) =>
        open.update((stored) => ({ ...stored, usesAgent: true, agent: agent ?? stored.agent })),
      ),
    markSeen: (map) =>
      withMap(map, (open) =>
        Effect.flatMap(Clock.currentTimeMillis, (at) =>
          open.update((stored) => ({ ...stored, seen: { version: Math.max(1, stored.version), at } })),
        ),
      ),
    delete: (map) =>
      withMap(map, (open) => Effect.as(atlas.delete(open), { id: open.id, name: open.summary().name })),
    isWorking: Effect.sync(
      () => isStartingProbes || [...atlas.maps.values()].some(({ jobs }) => jobs.size > 0),
    ),
    restore: (map) => atlas.restore(map),
    changes: Stream.unwrap(
      Effect.as(
        atlas.reload,
        atlas.changes.stream(() => ""),
      ),
    ).pipe(
      Stream.map(() => atlas.summaries()),
      Stream.changesWith((earlier, later) => JSON.stringify(earlier) === JSON.stringify(later)),
    ),
    news: (id) => Stream.provide(newsOf(atlas, touches, id), services),
  });
});

export const MapWatcherLive = Layer.effect(MapWatcher, make);
