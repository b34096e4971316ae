import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as PubSub from "effect/PubSub";
import * as Result from "effect/Result";
import * as Semaphore from "effect/Semaphore";
import * as Stream from "effect/Stream";
import lockfile from "proper-lockfile";
import { Config, ConfigUnusable, SettingRefused } from "../../services/Config.ts";
import { Home } from "../../services/Home.ts";
import { changeConfig, type SettingChange } from "../../src/domain/config/changeConfig.ts";
import { editorSchema } from "../../src/domain/config/editorSchema.ts";
import { firstConfig, SCHEMA_FILE } from "../../src/domain/config/firstConfig.ts";
import { describeProblem } from "../../src/domain/config/readConfig.ts";
import type { ConfigProblem, ConfigState, Settings } from "../../src/domain/config/settings.ts";
import { describeBytes, limits } from "../../src/domain/limits.ts";
import { diskAdvice } from "../../src/domain/text/diskAdvice.ts";
import { encodeText } from "../../src/domain/text/encoding.ts";
import { codeOf } from "../../src/domain/text/reasonOf.ts";
import { readContents, writeIfDifferent, writeWhole } from "./configFile.ts";
import { ConfigReader } from "./configReader.ts";
import { watchConfig } from "./watchConfig.ts";

/** Waits about eight seconds, which outlasts the lock of a process that was killed. */
const LOCK_OPTIONS: lockfile.LockOptions = {
  realpath: false,
  stale: 5000,
  retries: { retries: 85, factor: 1.5, minTimeout: 10, maxTimeout: 100 },
  // The default throws from a timer. A lock is lost only by a process that slept in mid-write.
  onCompromised: () => undefined,
};

function writing<Value>(file: string, write: () => Promise<Value>): Effect.Effect<Value, ConfigUnusable> {
  return Effect.tryPromise({
    try: write,
    catch: (error) =>
      new ConfigUnusable({
        message:
          codeOf(error) === "ELOCKED"
            ? `Another Ember is changing ${file}. Try again.`
            : `Cannot write ${file} (${codeOf(error)}). ${diskAdvice(error)}`,
      }),
  });
}

function whileLocked<Value, Failure>(file: string, effect: Effect.Effect<Value, Failure>) {
  const lock = writing(file, async () => {
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    return lockfile.lock(file, LOCK_OPTIONS);
  });
  return Effect.acquireUseRelease(
    lock,
    () => Effect.uninterruptible(effect),
    (release) => Effect.ignore(Effect.tryPromise(() => release())),
  );
}

function writeEditorSchema(file: string): Effect.Effect<void, ConfigUnusable> {
  const schemaFile = join(dirname(file), SCHEMA_FILE);
  return writing(schemaFile, () =>
    writeIfDifferent(schemaFile, `${JSON.stringify(editorSchema(), null, 2)}\n`),
  );
}

/** Call it with the lock held. With no changes, it only creates a file that is absent. */
const writeChanges = Effect.fnUntraced(function* (file: string, changes: ReadonlyArray<SettingChange>) {
  const unusable = (problem: ConfigProblem) =>
    new ConfigUnusable({ message: `${describeProblem(file, problem)} Nothing was changed.` });

  const contents = yield* Effect.promise(() => readContents(file));
  if (contents.kind !== "absent" && changes.length === 0) {
    return;
  }
  if (contents.kind === "unreadable") {
    return yield* unusable(contents.problem);
  }

  const isBlank = contents.kind === "absent" || contents.text.trim() === "";
  const changed = changeConfig(isBlank ? firstConfig : contents.text, changes);
  if (Result.isFailure(changed)) {
    const { failure } = changed;
    return yield* "refusal" in failure
      ? new SettingRefused({ message: failure.refusal })
      : unusable(failure.problem);
  }

  const bytes = encodeText(changed.success, isBlank ? "utf-8" : contents.encoding);
  if (bytes.length > limits.configBytes) {
    const limit = describeBytes(limits.configBytes);
    return yield* new SettingRefused({
      message: `That would take ${file} over the limit of ${limit}. Shorten it.`,
    });
  }
  yield* writing(file, () => writeWhole(file, bytes));
  if (isBlank) {
    yield* Effect.ignore(writeEditorSchema(file));
  }
});

const makeConfig = Effect.fnUntraced(function* (file: string) {
  const reader = new ConfigReader(file);
  const oneReader = yield* Semaphore.make(1);
  const oneWriter = yield* Semaphore.make(1);
  const states = yield* PubSub.sliding<ConfigState>({ capacity: 1, replay: 1 });
  let published: ConfigState | undefined;

  const current = Effect.gen(function* () {
    const state = yield* Effect.promise(() => reader.read());
    if (state !== published) {
      published = state;
      yield* PubSub.publish(states, state);
    }
    return state;
  }).pipe(Effect.uninterruptible, oneReader.withPermits(1));
  const settings = Effect.map(current, (state) => state.settings);

  const update = (decide: (settings: Settings) => ReadonlyArray<SettingChange>) => {
    const write = Effect.flatMap(settings, (before) => writeChanges(file, decide(before)));
    return whileLocked(file, Effect.andThen(write, settings)).pipe(oneWriter.withPermits(1));
  };

  return Config.of({
    current,
    settings,
    changes: Stream.unwrap(Effect.as(current, Stream.fromPubSub(states))),
    set: (path, value) => Effect.asVoid(update(() => [{ path, value }])),
    update,
  });
});

/** For a verb that runs in the CLI's own process. It has no watcher. */
export const ConfigLocal: Layer.Layer<Config, never, Home> = Layer.effect(
  Config,
  Effect.gen(function* () {
    const { paths } = yield* Home;
    return yield* makeConfig(paths.config);
  }),
);

/** The host's. It writes the file on first launch, keeps the editors' schema current, and watches. */
export const ConfigLive: Layer.Layer<Config, never, Home> = Layer.effect(
  Config,
  Effect.gen(function* () {
    const { config: file } = (yield* Home).paths;
    const carryOn = (failure: { readonly message: string }) => Effect.logWarning(failure.message);

    if ((yield* Effect.promise(() => readContents(file))).kind === "absent") {
      yield* whileLocked(file, writeChanges(file, [])).pipe(Effect.catch(carryOn));
    }
    yield* writeEditorSchema(file).pipe(Effect.catch(carryOn));

    const config = yield* makeConfig(file);
    yield* watchConfig(file, config.current);
    yield* config.current;
    return config;
  }),
);
