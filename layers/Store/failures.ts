/** What SQLite's errors mean, and what the user can do about each. */
import { statfsSync } from "node:fs";
import { dirname } from "node:path";
import type { StoreTrouble } from "../../src/domain/host/storeTrouble.ts";
import { codeOf, reasonOf } from "../../src/domain/text/reasonOf.ts";

const SQLITE = { busy: 5, readOnly: 8, io: 10, corrupt: 11, full: 13, cannotOpen: 14, notADatabase: 26 };

/** With less than this free, a failure to read or write is put down to it. */
const FULL_DISK_BYTES = 1024 * 1024;

/** An extended result code has the primary one in its low byte. */
function resultOf(error: unknown): number {
  return ((error as { errcode?: number }).errcode ?? 0) & 0xff;
}

function isFull(file: string): boolean {
  try {
    const { bavail, bsize } = statfsSync(dirname(file));
    return bavail * bsize < FULL_DISK_BYTES;
  } catch {
    return false;
  }
}

export function isDamage(error: unknown): boolean {
  return (
    [SQLITE.corrupt, SQLITE.notADatabase].includes(resultOf(error)) ||
    /^(no such table|unsupported file format|vtable constructor failed)/.test(reasonOf(error))
  );
}

function whyUnwritable(file: string, error: unknown): string | undefined {
  const result = resultOf(error);
  const isRefused =
    [SQLITE.readOnly, SQLITE.io, SQLITE.cannotOpen].includes(result) ||
    ["EACCES", "EPERM", "EROFS", "EIO"].includes(codeOf(error));

  if (result === SQLITE.full || ["ENOSPC", "EDQUOT"].includes(codeOf(error)) || (isRefused && isFull(file))) {
    return `The disk is full, so ${file} cannot be saved. Free some room.`;
  }
  if (result === SQLITE.busy) {
    return `Another program has locked ${file}. Close it there.`;
  }
  return isRefused
    ? `Cannot write ${file} (${reasonOf(error)}). Check its permissions, and that its disk is not read-only.`
    : undefined;
}

/** Undefined for a failure that concerns one statement or row alone. */
export function troubleOf(file: string, error: unknown): StoreTrouble | undefined {
  if (isDamage(error)) {
    const message = `${file} is damaged. Run \`ember host restart\`, which keeps a copy and saves all that can be read.`;
    return { kind: "damaged", message };
  }
  const message = whyUnwritable(file, error);
  return message === undefined ? undefined : { kind: "unwritable", message };
}
