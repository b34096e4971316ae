import * as Effect from "effect/Effect";
import type * as Fiber from "effect/Fiber";
import * as Result from "effect/Result";
import * as Semaphore from "effect/Semaphore";
import { MapFailed } from "../../services/MapWatcher.ts";
import { type PartFinder, partFinder } from "../../src/domain/map/paths.ts";
import type { MapProgress, MapStatus, MapSummary } from "../../src/domain/map/status.ts";
import { damagedSummary, type Probed, statusOf, summaryOf } from "../../src/domain/map/statusOf.ts";
import type { StoredMap } from "../../src/domain/map/stored.ts";
import { diskAdvice } from "../../src/domain/text/diskAdvice.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";
import type { MapFolder } from "./MapFolder.ts";

function isSame(first: StoredMap, second: StoredMap): boolean {
  return (Object.keys(first) as Array<keyof StoredMap>).every(
    (field) =>
      first[field] === second[field] || JSON.stringify(first[field]) === JSON.stringify(second[field]),
  );
}

/** One map in the host: its file's contents, and what is known of it besides. */
export class OpenMap {
  readonly id: string;
  readonly folder: MapFolder;
  readonly readings = new Map<string, Probed>();
  /** The refresh that runs, and any that waits for it. */
  readonly jobs = new Set<Fiber.Fiber<void, MapFailed>>();
  readonly turn = Semaphore.makeUnsafe(1);
  progress: MapProgress | null = null;
  held: string | null = null;
  /** The map, or why it cannot be used. */
  contents: Result.Result<StoredMap, string> = Result.fail("It has not been read yet.");

  /** Tells those who watch that any of this may have changed. */
  readonly changed: () => void;
  private readonly writing = Semaphore.makeUnsafe(1);
  private stamp: string | undefined;
  private finder: { readonly parts: StoredMap["parts"]; readonly find: PartFinder } | undefined;

  constructor(id: string, folder: MapFolder, changed: () => void) {
    this.id = id;
    this.folder = folder;
    this.changed = changed;
  }

  /** Takes in what someone else has done to the file. False if there is no map there any more. */
  readonly reload: Effect.Effect<boolean> = this.writing.withPermit(Effect.promise(() => this.catchUp()));

  readonly stored: Effect.Effect<StoredMap, MapFailed> = Effect.suspend(() =>
    Effect.mapError(Effect.fromResult(this.contents), (message) => new MapFailed({ message })),
  );

  /** Writes the first file. */
  begin(map: StoredMap): Effect.Effect<void, MapFailed> {
    return this.writing.withPermit(this.save(map, false));
  }

  /** Changes the latest contents, on disk before in memory. A file that cannot be used is never replaced. */
  update(change: (map: StoredMap) => StoredMap | MapFailed): Effect.Effect<void, MapFailed> {
    const write = Effect.gen({ self: this }, function* () {
      yield* Effect.promise(() => this.catchUp());
      const before = yield* this.stored;
      const after = change(before);
      if (after instanceof MapFailed) {
        return yield* after;
      }
      if (!isSame(before, after)) {
        yield* this.save(after, after.version > before.version);
      }
    });
    return this.writing.withPermit(Effect.uninterruptible(write));
  }

  /** Runs something that moves the folder, with no write in between. */
  whileUnwritten<Value, Failure>(move: Effect.Effect<Value, Failure>): Effect.Effect<Value, Failure> {
    return this.writing.withPermit(move);
  }

  report(progress: MapProgress | null): void {
    this.progress = progress;
    this.changed();
  }

  findPart({ parts }: StoredMap): PartFinder {
    if (this.finder?.parts !== parts) {
      this.finder = { parts, find: partFinder(parts) };
    }
    return this.finder.find;
  }

  status(map: StoredMap): MapStatus {
    return statusOf(map, this, this.findPart(map));
  }

  summary(): MapSummary {
    return Result.match(this.contents, {
      onSuccess: (map) => summaryOf(map, this),
      onFailure: (damage) => damagedSummary(this.id, damage),
    });
  }

  private async catchUp(): Promise<boolean> {
    const stamp = await this.folder.stamp();
    if (stamp !== this.stamp) {
      // A folder that was copied or renamed is known by its new name.
      this.contents = Result.map(await this.folder.read(), (map) => ({ ...map, id: this.id }));
      this.stamp = stamp;
      this.changed();
    }
    return stamp !== undefined;
  }

  private save(map: StoredMap, isNewVersion: boolean): Effect.Effect<void, MapFailed> {
    return Effect.tryPromise({
      try: async () => {
        await this.folder.write(map, isNewVersion);
        this.stamp = await this.folder.stamp();
        this.contents = Result.succeed(map);
        this.changed();
      },
      catch: (error) =>
        new MapFailed({
          message: `Cannot save the map (${reasonOf(error)}). ${diskAdvice(error)}`,
        }),
    });
  }
}
