/** Writes files whole, and only if nobody has saved them since they were read. */
import {
  appendFileSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
} from "node:fs";
import { access, open, readlink, realpath, unlink } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { limits } from "../../src/domain/limits.ts";
import { encodeLossless } from "../../src/domain/notes/losslessText.ts";
import type { FolderLock } from "./FolderLock.ts";
import { type Reading, tooLarge } from "./readFile.ts";
import { codeOf, unusable } from "./trouble.ts";

export interface Write {
  readonly over: Reading;
  readonly text: string;
}

interface Staged {
  readonly over: Reading;
  readonly scratch: string;
  readonly target: string;
  readonly bytes: Uint8Array;
  /** What the file holds when this one's turn comes. */
  readonly replaced: Uint8Array | undefined;
}

const MOST_LINKS = 40;

/** Where a chain of symlinks ends, even if nothing is there yet. */
async function endOfLinks(path: string, followed = 0): Promise<string> {
  const link = followed < MOST_LINKS ? await readlink(path).catch(() => undefined) : undefined;
  return link === undefined ? path : endOfLinks(resolve(await realpath(dirname(path)), link), followed + 1);
}

async function fill({ over, scratch, target, bytes }: Staged): Promise<void> {
  if (bytes.length > limits.noteBytes) {
    throw tooLarge(over.path);
  }
  if (over.found) {
    // A rename would replace a file that its owner made read-only.
    await access(target, constants.W_OK);
  }

  const file = await open(scratch, "wx");
  try {
    if (over.found) {
      // Some disks have no modes.
      await file.chmod(over.found.info.mode).catch(() => undefined);
    }
    await file.writeFile(bytes);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** By content, since file systems round their times. */
function isAsRead({ path, found }: Reading): boolean {
  if (!existsSync(path)) {
    return found === undefined;
  }
  return found?.bytes.equals(readFileSync(path)) ?? false;
}

/** What a shell's `>>` adds in the instant before the rename goes to the old file, and is carried over. */
function putInPlace({ scratch, target, replaced }: Staged): void {
  // Windows replaces no file that is open.
  if (replaced === undefined || process.platform === "win32") {
    renameSync(scratch, target);
    return;
  }

  const old = openSync(target, "r");
  try {
    renameSync(scratch, target);
    const known = replaced.length;
    const added = Buffer.alloc(Math.max(0, fstatSync(old).size - known));
    if (added.length > 0) {
      appendFileSync(target, added.subarray(0, readSync(old, added, 0, added.length, known)));
    }
  } finally {
    closeSync(old);
  }
}

/** False if it wrote nothing, because one of `readings` is out of date or the lock was lost. */
export async function writeFiles(
  lock: FolderLock,
  readings: ReadonlyArray<Reading>,
  writes: ReadonlyArray<Write>,
): Promise<boolean> {
  const staged: Staged[] = [];
  try {
    for (const { over, text } of writes) {
      const target = await endOfLinks(over.path);
      const inLock = lock.scratchFile();
      // A link may lead to another disk, which a rename cannot reach.
      const scratch = target === over.path ? inLock : join(dirname(target), `.ember-${basename(inLock)}`);
      const bytes = encodeLossless(text, over.found?.file.encoding ?? "utf-8");
      const replaced = staged.findLast((earlier) => earlier.over === over)?.bytes ?? over.found?.bytes;
      const write = { over, scratch, target, bytes, replaced };
      staged.push(write);
      await fill(write).catch((error) => {
        throw unusable("write", over.path, error);
      });
    }

    // Nothing is awaited from here on, which keeps the gap between the check and the rename shortest.
    if (!lock.isHeld() || !readings.every(isAsRead)) {
      return false;
    }
    staged.forEach(putInPlace);
    return true;
  } catch (error) {
    const isUntouched = staged.length <= 1 || readings.every(isAsRead);
    if (isUntouched && (!lock.isHeld() || isPassing(error))) {
      return false;
    }
    throw error;
  } finally {
    await Promise.all(staged.map(({ scratch }) => unlink(scratch).catch(() => undefined)));
  }
}

/** An editor is between the two steps of its own save, or on Windows a scanner has the file open. */
function isPassing(error: unknown): boolean {
  const passing = process.platform === "win32" ? ["ENOENT", "EPERM", "EBUSY", "EACCES"] : ["ENOENT"];
  return passing.includes(codeOf(error) ?? "");
}
