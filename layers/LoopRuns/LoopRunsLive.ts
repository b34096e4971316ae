import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Option from "effect/Option";
import * as Schema from "effect/Schema";
import writeFileAtomic from "write-file-atomic";
import { Home } from "../../services/Home.ts";
import { type HeldCheckout, LoopRuns, LoopRunsError } from "../../services/LoopRuns.ts";
import { Control, isLive, LoopActivity } from "../../src/domain/loop/run/activity.ts";
import { diskAdvice } from "../../src/domain/text/diskAdvice.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";
import { claim, holderOf, release, TOUCH_MILLISECONDS, touch } from "./claims.ts";

const decodeActivity = Schema.decodeUnknownOption(Schema.fromJsonString(LoopActivity));
const isControl = Schema.is(Control);

function readText(file: string): Promise<string> {
  return readFile(file, "utf8").catch(() => "");
}

async function pathsOf(root: string) {
  // In a worktree, `.git` is a file that names the folder.
  const pointer = /^gitdir:(.*)/.exec(await readText(join(root, ".git")))?.[1];
  const gitFolder = resolve(root, pointer?.trim() ?? ".git");
  const folder = join(gitFolder, "ember-loop");
  return {
    gitFolder,
    lock: join(folder, "lock"),
    activity: join(folder, "activity.json"),
    control: join(folder, "control"),
    journals: join(folder, "journals"),
  };
}

function onDisk<Value>(work: () => Promise<Value>): Effect.Effect<Value, LoopRunsError> {
  return Effect.tryPromise({
    try: work,
    catch: (cause) =>
      new LoopRunsError({
        message: `Cannot write in the repository's git folder (${reasonOf(cause)}). ${diskAdvice(cause)}`,
      }),
  });
}

async function readActivity(root: string): Promise<LoopActivity | null> {
  const paths = await pathsOf(root);
  // A loop says that it has ended before it lets go of the lock, so the lock is read first.
  const before = await holderOf(paths.lock);
  const activity = Option.getOrNull(decodeActivity(await readText(paths.activity)));
  if (activity === null || !isLive(activity) || before?.pid === activity.pid) {
    return activity;
  }
  return (await holderOf(paths.lock))?.pid === activity.pid ? activity : { ...activity, state: "killed" };
}

const make = Effect.gen(function* () {
  /** Holds a file for each running loop, with its checkout's path. That is how a host learns of one. */
  const register = join((yield* Home).paths.root, "loops");

  const hold = Effect.fnUntraced(function* (root: string) {
    const paths = yield* Effect.promise(() => pathsOf(root));
    const take = Effect.flatMap(
      onDisk(() => claim(paths.lock)),
      (taken) => {
        if ("own" in taken) {
          return Effect.succeed(taken.own);
        }
        const message = `A loop is already running in this checkout, as process ${taken.rival.pid}. Watch it with \`ember dash\`, or end it with \`ember loop stop\`.`;
        return Effect.fail(new LoopRunsError({ message }));
      },
    );
    const own = yield* Effect.acquireRelease(take, (held) => Effect.promise(() => release(held)));
    const toucher = setInterval(() => touch(own), TOUCH_MILLISECONDS).unref();
    yield* Effect.addFinalizer(() => Effect.sync(() => clearInterval(toucher)));
    yield* onDisk(() => rm(paths.control, { force: true }));

    const entry = join(register, createHash("sha256").update(root).digest("hex").slice(0, 24));
    let isRegistered = false;
    yield* Effect.addFinalizer(() => Effect.ignore(onDisk(() => rm(entry, { force: true }))));

    async function publish(activity: LoopActivity): Promise<void> {
      await writeFileAtomic(paths.activity, JSON.stringify(activity), { fsync: false });
      if (!isRegistered) {
        isRegistered = true;
        await mkdir(dirname(entry), { recursive: true, mode: 0o700 });
        await writeFile(entry, root);
      }
    }

    return {
      gitFolder: paths.gitFolder,
      journals: paths.journals,
      // The work goes on if nobody can watch it.
      publish: (activity) => Effect.uninterruptible(Effect.ignore(onDisk(() => publish(activity)))),
      control: Effect.map(
        Effect.promise(() => readText(paths.control)),
        (text) => (isControl(text) ? text : "continue"),
      ),
      forget: onDisk(() => rm(paths.journals, { recursive: true, force: true })),
    } satisfies HeldCheckout;
  });

  const isRunning = (root: string) =>
    Effect.promise(async () => (await holderOf((await pathsOf(root)).lock)) !== undefined);

  const running = Effect.promise(async () => {
    const names = await readdir(register).catch((): string[] => []);
    const roots = await Promise.all(names.map((name) => readText(join(register, name))));
    const activities = await Promise.all(roots.filter((root) => root !== "").map(readActivity));
    return activities.flatMap((activity) => (activity !== null && isLive(activity) ? [activity] : []));
  });

  const ask = Effect.fnUntraced(function* (root: string, control: Control) {
    if (!(yield* isRunning(root))) {
      return yield* new LoopRunsError({
        message: "No loop is running in this checkout. `ember status` says where it stands.",
      });
    }
    yield* onDisk(async () => writeFileAtomic((await pathsOf(root)).control, control, { fsync: false }));
  });

  return LoopRuns.of({
    hold,
    isRunning,
    activity: (root) => Effect.promise(() => readActivity(root)),
    running,
    ask,
  });
});

export const LoopRunsLive = Layer.effect(LoopRuns, make);
