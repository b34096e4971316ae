import { join } from "node:path";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Layer from "effect/Layer";
import * as Result from "effect/Result";
import * as Semaphore from "effect/Semaphore";
import * as Stream from "effect/Stream";
import { Home } from "../../services/Home.ts";
import { MapFailed, MapRefused, MapWatcher } from "../../services/MapWatcher.ts";
import { quote } from "../../src/domain/map/soundness.ts";
import { modelOf } from "../../src/domain/map/stored.ts";
import { Atlas } from "./Atlas.ts";
import { everyFewMinutes } from "./everyFewMinutes.ts";
import { newsOf } from "./news.ts";
import type { OpenMap } from "./OpenMap.ts";
import { lookForCommits, probe } from "./probe.ts";
import type { refresh } from "./refresh.ts";
import { makeRefreshes } from "./refreshes.ts";
import { checkCount, checkSource, dropSource, findSource, withSource } from "./sources.ts";
import { makeTouches } from "./touches.ts";

const AUTOMATIC_RUNS_AT_ONCE = 2;

type Needs = Effect.Services<ReturnType<typeof refresh>> | Stream.Services<ReturnType<typeof newsOf>>;
type Service = MapWatcher["Service"];

const make = Effect.gen(function* () {
  const atlas = new Atlas(join((yield* Home).paths.root, "maps"));

  const services = yield* Effect.context<Needs>();
  const provided = Effect.provide(services);
  const touches = yield* makeTouches;
  const { start, cancel, work } = yield* makeRefreshes;
  const runs = yield* Semaphore.make(AUTOMATIC_RUNS_AT_ONCE);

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
