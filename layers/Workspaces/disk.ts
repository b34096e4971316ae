/** Work on folders. Nothing here follows a link. */

import { createHash } from "node:crypto";
import { createReadStream, type Stats } from "node:fs";
import { chmod, lstat, readdir, readFile, readlink, rename, rm, rmdir, unlink } from "node:fs/promises";
import { basename, join } from "node:path";
import * as Effect from "effect/Effect";
import { WorkspaceFailed } from "../../services/Workspaces.ts";
import { inBatches } from "../../src/domain/events/inBatches.ts";
import { diskAdvice } from "../../src/domain/text/diskAdvice.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";

/** What a package manager or a build makes again. */
// biome-ignore format: a word list
const CACHES = new Set([
  "node_modules", "__pycache__", ".gradle", ".mypy_cache", ".next", ".nuxt", ".parcel-cache",
  ".pytest_cache", ".ruff_cache", ".svelte-kit", ".tox", ".turbo",
]);

/** One that is called anything else may have been made around someone's own files. */
const VIRTUAL_ENVIRONMENT = /^\.?v?env\d*$/;

const READ_WHOLE_BYTES = 1024 * 1024;
const FILES_AT_ONCE = 32;

export function refusal(message: string): WorkspaceFailed {
  return new WorkspaceFailed({ message });
}

/** It is never cut short, so that what undoes a step cannot run beside it. */
export function onDisk<Value>(work: () => Promise<Value>): Effect.Effect<Value, WorkspaceFailed> {
  return Effect.uninterruptible(
    Effect.tryPromise({
      try: work,
      catch: (cause) =>
        refusal(`Cannot change the files (${oneLine(reasonOf(cause), 300)}). ${diskAdvice(cause)}`),
    }),
  );
}

export function look(path: string): Promise<Stats | undefined> {
  return lstat(path).catch(() => undefined);
}

export function exists(path: string): Effect.Effect<boolean> {
  return Effect.promise(async () => (await look(path)) !== undefined);
}

export async function isCache(folder: string): Promise<boolean> {
  const name = basename(folder);
  const mark = VIRTUAL_ENVIRONMENT.test(name) ? "pyvenv.cfg" : "CACHEDIR.TAG";
  return CACHES.has(name) || (await look(join(folder, mark))) !== undefined;
}

async function makeWritable(folder: string): Promise<void> {
  if ((await look(folder))?.isDirectory()) {
    await chmod(folder, 0o700);
    for (const name of await readdir(folder)) {
      await makeWritable(join(folder, name));
    }
  }
}

/** Some tools, Go's among them, make their folders read-only. */
export async function removeTree(path: string): Promise<void> {
  const remove = () => rm(path, { recursive: true, force: true, maxRetries: 3 });
  await remove().catch(() => makeWritable(path).then(remove));
}

export async function digestOf(file: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file)) {
    hash.update(chunk);
  }
  return hash.digest("hex");
}

async function isSameFile(one: string, other: string): Promise<boolean> {
  const [first, second] = await Promise.all([lstat(one), lstat(other)]);
  if (first.mode !== second.mode || first.size !== second.size) {
    return false;
  }
  if (first.isFile() && first.size <= READ_WHOLE_BYTES) {
    const [mine, theirs] = await Promise.all([readFile(one), readFile(other)]);
    return mine.equals(theirs);
  }
  const read = first.isSymbolicLink() ? (link: string) => readlink(link) : digestOf;
  const [mine, theirs] = await Promise.all([read(one), read(other)]);
  return mine === theirs;
}

/** Deletes each file of `folder` that `copy` has with the same bytes and mode. One in doubt stays. */
export async function removeDuplicates(folder: string, copy: string): Promise<void> {
  const entries = await readdir(copy, { withFileTypes: true });
  const files = entries.filter((entry) => !entry.isDirectory());
  await inBatches(files, FILES_AT_ONCE, async ({ name }) => {
    if (await isSameFile(join(folder, name), join(copy, name)).catch(() => false)) {
      await unlink(join(folder, name)).catch(() => undefined);
    }
  });

  for (const { name } of entries.filter((entry) => entry.isDirectory())) {
    if ((await look(join(folder, name)))?.isDirectory()) {
      await removeDuplicates(join(folder, name), join(copy, name));
      // An empty folder of the same mode comes back with its files, and spares restoring a move for each.
      await removeIfPlain(join(folder, name), join(copy, name));
    }
  }
}

async function removeIfPlain(folder: string, copy: string): Promise<void> {
  const [own, copied] = await Promise.all([lstat(folder), lstat(copy)]);
  if (own.mode === copied.mode) {
    await rmdir(folder).catch(() => undefined);
  }
}

/** Moves into `folder` whatever it lacks of `source`, each file whole or not at all. */
export async function fillFrom(folder: string, source: string): Promise<void> {
  for (const entry of await readdir(source, { withFileTypes: true })) {
    const [own, offered] = [join(folder, entry.name), join(source, entry.name)];
    // A name that is not UTF-8 cannot be reached from here, and so was never removed either.
    const [present, isReachable] = await Promise.all([look(own), look(offered)]);
    if (present === undefined && isReachable) {
      await rename(offered, own);
    } else if (present?.isDirectory() && entry.isDirectory()) {
      await fillFrom(own, offered);
    }
  }
}
