/** Matches the files that agents touch to a map's parts. */
import { realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import { Activity } from "../../services/Activity.ts";
import { Git } from "../../services/Git.ts";
import { Panes } from "../../services/Panes.ts";
import { Sessions } from "../../services/Sessions.ts";
import { limits } from "../../src/domain/limits.ts";
import { joinInside, type PartFinder } from "../../src/domain/map/paths.ts";
import type { Source } from "../../src/domain/map/source.ts";
import type { Touch } from "../../src/domain/map/status.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { MINUTE_MILLISECONDS } from "../../src/domain/time/durations.ts";
import { makeOutsideVisits, type Visit } from "./outsideVisits.ts";
import { pathFrom } from "./probeFolder.ts";

const MOST_ENTRIES = 5000;
const MOST_TOUCHES = 500;
const REMEMBERED_FOLDERS = 5000;

/** Where a folder really is and, for one in a worktree, where it would be in the main checkout. */
interface Whereabouts {
  readonly real: string;
  readonly inMain: string;
}

export const makeTouches = Effect.gen(function* () {
  const activity = yield* Activity;
  const git = yield* Git;
  const panes = yield* Panes;
  const sessions = yield* Sessions;
  const outsideSince = yield* makeOutsideVisits;
  const located = new Map<string, Whereabouts>();
  let outside: ReadonlyArray<Visit> = [];

  /** A folder that has been deleted is placed by the nearest one above it. */
  const locate: (folder: string) => Effect.Effect<Whereabouts> = Effect.fnUntraced(function* (folder) {
    const known = located.get(folder);
    const real = known?.real ?? (yield* Effect.promise(() => realpath(folder).catch(() => undefined)));
    if (known !== undefined || dirname(folder) === folder) {
      return known ?? { real: folder, inMain: folder };
    }
    if (real === undefined) {
      const above = yield* locate(dirname(folder));
      return { real: join(above.real, basename(folder)), inMain: join(above.inMain, basename(folder)) };
    }

    const repository = yield* git.find(real);
    const found = {
      real,
      inMain: repository ? join(repository.main, pathFrom(repository.root, real)) : real,
    };
    if (located.size >= REMEMBERED_FOLDERS) {
      located.clear();
    }
    located.set(folder, found);
    return found;
  });

  const visitsSince = Effect.fnUntraced(function* (since: number) {
    const entries = yield* Effect.orElseSucceed(
      activity.query({ kinds: ["edit", "read"], since, limit: MOST_ENTRIES }),
      () => [],
    );
    const inside = entries.flatMap((entry): Visit[] =>
      (entry.kind === "edit" || entry.kind === "read") && entry.session !== null
        ? [{ kind: entry.kind, path: entry.path, session: entry.session, outside: null, at: entry.time }]
        : [],
    );

    // Ember's own sessions have transcripts too. One that has ended is known by what was logged of it.
    const open = yield* sessions.list;
    const paneIds = open.flatMap((session) => session.card().panes);
    const logged = new Set(inside.map(({ at, path }) => `${at} ${path}`));
    const own = new Set([
      ...open.flatMap(({ driver }) => driver.conversations?.() ?? []).map(({ id }) => id),
      ...paneIds.map((id) => panes.find(id)?.facts().conversation?.id),
      ...outside.filter(({ at, path }) => logged.has(`${at} ${path}`)).map((visit) => visit.outside?.id),
    ]);
    const others = outside.filter((visit) => visit.at >= since && !own.has(visit.outside?.id));
    return [...inside, ...others].sort((first, second) => second.at - first.at);
  });

  const windowStart = Effect.map(
    Clock.currentTimeMillis,
    (now) => now - limits.mapTouchMinutes * MINUTE_MILLISECONDS,
  );

  const touchesOn = Effect.fnUntraced(function* (sources: ReadonlyArray<Source>, find: PartFinder) {
    const folders = yield* Effect.forEach(
      sources.filter(({ kind }) => kind === "folder"),
      ({ id, address }) => Effect.map(locate(address), (place) => ({ id, ...place })),
    );
    folders.sort((first, second) => second.inMain.length - first.inMain.length);

    const touches = new Map<string, Touch>();
    for (const { path, ...visit } of yield* visitsSince(yield* windowStart)) {
      const place = yield* locate(dirname(path));
      const [match] = (["inMain", "real"] as const).flatMap((form) =>
        folders.flatMap((folder) => {
          const file = joinInside(".", pathFrom(folder[form], join(place[form], basename(path))));
          const part = file === undefined ? undefined : find(folder.id, file);
          return file === undefined || part === undefined ? [] : [{ part: part.id, file: oneLine(file) }];
        }),
      );
      const key = [match?.part, visit.kind, visit.session, visit.outside?.id].join("\0");
      if (match !== undefined && !touches.has(key)) {
        touches.set(key, { ...match, ...visit });
      }
    }
    return [...touches.values()].slice(0, MOST_TOUCHES);
  });

  const lookOutside = Effect.gen(function* () {
    outside = yield* outsideSince(yield* windowStart);
  });
  return { touchesOn, lookOutside };
});

export type Touches = Effect.Success<typeof makeTouches>;
