import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, realpath } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Home } from "../../services/Home.ts";
import { type Fingerprints, LoopFiles, LoopFilesError, type Synced } from "../../services/LoopFiles.ts";
import { limits } from "../../src/domain/limits.ts";
import { progressLine, progressNote, withLearned } from "../../src/domain/loop/memory.ts";
import { withPrdStatuses } from "../../src/domain/loop/order.ts";
import { loopPaths } from "../../src/domain/loop/paths.ts";
import { normalised } from "../../src/domain/loop/prd/normalised.ts";
import { syncState } from "../../src/domain/loop/sync/sync.ts";
import { encodeText } from "../../src/domain/text/encoding.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";
import { prepare, readConfig } from "./configFile.ts";
import { readText, refusal, writeWhole } from "./disk.ts";
import { addPrd, listFiles, readPrdFolder } from "./prdFolder.ts";
import { makeFolder, readState, whileLocked, writeState } from "./stateFile.ts";

function attempt<Value>(work: () => Promise<Value>): Effect.Effect<Value, LoopFilesError> {
  return Effect.tryPromise({
    try: work,
    catch: (cause) =>
      cause instanceof LoopFilesError ? cause : refusal(`${oneLine(reasonOf(cause))}. Check that path.`),
  });
}

/** A write that was begun is finished, so that what follows an interruption sees it. */
function writing<Value>(root: string, work: () => Promise<Value>): Effect.Effect<Value, LoopFilesError> {
  return Effect.uninterruptible(attempt(() => whileLocked(root, work)));
}

async function locate(folder: string, homes: ReadonlyArray<string>): Promise<string> {
  const real = (path: string): Promise<string> => realpath(path).catch(() => resolve(path));
  let root = await real(folder);
  while (!existsSync(join(root, ".git"))) {
    if (dirname(root) === root) {
      throw refusal(
        `${oneLine(folder)} is not in a git repository. Go to your project, or run \`git init\`.`,
      );
    }
    root = dirname(root);
  }

  const own = await real(join(root, loopPaths.folder));
  if ((await Promise.all(homes.map(real))).includes(own)) {
    throw refusal(
      `This repository's ${loopPaths.folder} folder is Ember's own home, ${oneLine(own)}. Use the loop in a project's own repository.`,
    );
  }
  return root;
}

async function preview(root: string): Promise<Synced> {
  const [state, folder] = await Promise.all([readState(root), readPrdFolder(root)]);
  return syncState(state, folder, root, new Date().toISOString());
}

async function sync(root: string): Promise<Synced> {
  const synced = await preview(root);
  if (synced.faults.length > 0) {
    throw refusal(synced.faults.join(" "));
  }
  await writeState(root, synced.state);
  return synced;
}

async function fingerprints(root: string): Promise<Fingerprints> {
  const hash = (data: string | Uint8Array): string => createHash("sha256").update(data).digest("hex");
  const prints: Record<string, string> = {};
  for (const path of [loopPaths.config, loopPaths.state]) {
    const bytes = await readFile(join(root, path)).catch(() => undefined);
    if (bytes !== undefined) {
      prints[path] = hash(bytes);
    }
  }
  // A person may edit it at any time. It may be in no commit, so it must not be lost to a `git clean`.
  if (existsSync(join(root, loopPaths.memory))) {
    prints[loopPaths.memory] = "present";
  }

  const { prds, unreadable } = await readPrdFolder(root);
  for (const { filename, criteria, dependsOn, mentions } of prds) {
    const meaning = criteria.map(({ id, text, ticked }) => [id, text, ticked]);
    prints[`${loopPaths.prds}/${filename}`] = hash(JSON.stringify([meaning, dependsOn, mentions]));
  }
  for (const { filename, fault } of unreadable) {
    prints[`${loopPaths.prds}/${filename}`] = hash(fault);
  }
  return prints;
}

async function remember(root: string, learned: ReadonlyArray<string>): Promise<void> {
  const { text = "", encoding = "utf-8" } = (await readText(root, loopPaths.memory, limits.prdBytes)) ?? {};
  const changed = withLearned(text, learned);
  if (changed !== text) {
    await writeWhole(root, loopPaths.memory, encodeText(changed, encoding));
  }
}

async function progressLines(root: string): Promise<ReadonlyArray<string>> {
  const file = await readText(root, loopPaths.progress, limits.loopStateBytes);
  return (file?.text ?? "").split(/\r?\n/).filter((line) => line.trim() !== "");
}

async function addProgress(root: string, sliceId: string, text: string): Promise<void> {
  const lines = await progressLines(root);
  const note = progressNote(sliceId, text);
  if (!lines.at(-1)?.endsWith(`] ${note}`)) {
    const line = progressLine(note, new Date().toISOString());
    await writeWhole(root, loopPaths.progress, `${[...lines, line].join("\n")}\n`);
  }
}

async function copyInto(root: string, worktree: string): Promise<void> {
  const { memory, config, state, progress, ignore, prds } = loopPaths;
  const paths = [
    memory,
    config,
    state,
    progress,
    ignore,
    ...(await listFiles(root)).map((file) => `${prds}/${file}`),
  ];
  for (const path of paths) {
    const bytes = await readFile(join(root, path)).catch(() => undefined);
    if (bytes !== undefined) {
      await writeWhole(worktree, path, bytes);
    }
  }
  await makeFolder(worktree);
}

export const LoopFilesLive: Layer.Layer<LoopFiles, never, Home> = Layer.effect(
  LoopFiles,
  Effect.gen(function* () {
    const { paths, userHome } = yield* Home;
    // The default home is refused even while EMBER_HOME names another: its config.json holds the settings.
    const homes = [paths.root, join(userHome, loopPaths.folder)];

    return LoopFiles.of({
      locate: (folder) => attempt(() => locate(folder, homes)),
      readConfig: (root) => attempt(() => readConfig(root)),
      prepare: (root) => attempt(() => prepare(root)),
      readState: (root) => attempt(() => readState(root)),
      updateState: (root, change) =>
        writing(root, async () => {
          const state = withPrdStatuses(change(await readState(root)));
          await writeState(root, state);
          return state;
        }),
      restoreState: (root, state) => writing(root, () => writeState(root, state)),
      preview: (root) => attempt(() => preview(root)),
      sync: (root) => writing(root, () => sync(root)),
      readPrd: (root, { filename }) =>
        attempt(async () => {
          const path = `${loopPaths.prds}/${filename}`;
          const file = await readText(root, path, limits.prdBytes);
          if (file === undefined) {
            throw refusal(`${oneLine(path)} is gone. Put it back, or run \`ember init\`.`);
          }
          return normalised(file.text);
        }),
      addPrd: (root, title, markdown) =>
        writing(root, async () => {
          const state = await readState(root).catch(() => undefined);
          return addPrd(root, Object.keys(state?.prds ?? {}), title, markdown);
        }),
      fingerprints: (root) => attempt(() => fingerprints(root)),
      readMemory: (root) =>
        attempt(async () =>
          normalised((await readText(root, loopPaths.memory, limits.prdBytes))?.text ?? ""),
        ),
      remember: (root, learned) => writing(root, () => remember(root, learned)),
      readProgress: (root, count) =>
        attempt(async () => (count > 0 ? (await progressLines(root)).slice(-count) : [])),
      addProgress: (root, sliceId, text) => writing(root, () => addProgress(root, sliceId, text)),
      copyInto: (root, worktree) => attempt(() => copyInto(root, worktree)),
    });
  }),
);
