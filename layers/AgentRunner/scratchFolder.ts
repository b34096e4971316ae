import {
  link,
  mkdir,
  mkdtemp,
  readdir,
  readFile,
  realpath,
  rm,
  stat,
  symlink,
  writeFile,
} from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import * as Effect from "effect/Effect";
import { RunRefused } from "../../src/domain/run/errors.ts";
import type { Overlay, RunPlan } from "../../src/domain/run/headless.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";

function attempt<Value>(work: () => Promise<Value>): Effect.Effect<Value, RunRefused> {
  return Effect.tryPromise({
    try: work,
    catch: (error) =>
      new RunRefused({
        message: `The run could not be prepared: ${reasonOf(error)}. Check that path, and the disk's free space.`,
      }),
  });
}

function orIfMissing<Value>(fallback: Value): (error: NodeJS.ErrnoException) => Value {
  return (error) => {
    if (error.code === "ENOENT") {
      return fallback;
    }
    throw error;
  };
}

/** Owner-only, and deleted with the scope. Links in it are removed, never followed. */
export const scratchFolder = Effect.acquireRelease(
  attempt(async () => realpath(await mkdtemp(join(tmpdir(), "ember-run-")))),
  (folder) => Effect.ignore(attempt(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }))),
);

export function readIfPresent(file: string): Effect.Effect<string, RunRefused> {
  return attempt(() => readFile(file, "utf8").catch(orIfMissing("")));
}

/** Files come first and never replace anything, so that none is written through a link to the user's. */
export function layOut({ files = {}, overlay }: RunPlan): Effect.Effect<void, RunRefused> {
  const laidOut = attempt(async () => {
    for (const [path, text] of Object.entries(files)) {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, text, { flag: "wx", mode: 0o600 });
    }
    if (overlay) {
      await linkEntries(overlay);
    }
  });
  // Otherwise a cancelled run could go on writing into a folder that was just deleted.
  return Effect.uninterruptible(laidOut);
}

async function linkEntries({ source, target, except }: Overlay): Promise<void> {
  await mkdir(target, { recursive: true });
  const leftOut = new Set([...except, ...(await readdir(target))]);
  const names = await readdir(source).catch(orIfMissing<string[]>([]));

  for (const name of names.filter((entry) => !leftOut.has(entry))) {
    await linkEntry(join(source, name), join(target, name));
  }
}

/** A symbolic link takes a privilege on Windows. A junction and a hard link do not. */
async function linkEntry(existing: string, added: string): Promise<void> {
  if (process.platform !== "win32") {
    return symlink(existing, added);
  }
  return (await stat(existing)).isDirectory() ? symlink(existing, added, "junction") : link(existing, added);
}
