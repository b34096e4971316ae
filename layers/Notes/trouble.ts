import * as Effect from "effect/Effect";
import { NotesUnusable } from "../../services/Notes.ts";
import { DISK_IS_FULL, QUOTA_IS_USED } from "../../src/domain/text/diskAdvice.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";

const PERMISSIONS = "Check its permissions.";
const NOT_A_FOLDER = "A file is where a folder should be. Move it, or set EMBER_NOTES_DIR.";
const NEXT_STEPS: Readonly<Record<string, string>> = {
  EACCES: PERMISSIONS,
  EPERM: PERMISSIONS,
  EROFS: "The disk is read-only here. Set EMBER_NOTES_DIR to a folder that you can write to.",
  ENOSPC: DISK_IS_FULL,
  EDQUOT: QUOTA_IS_USED,
  EBUSY: "Another program has it open. Close it there.",
  ENOTDIR: NOT_A_FOLDER,
  EEXIST: NOT_A_FOLDER,
};

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** For `catch`: what is not there is undefined, and any other failure stays one. */
export function ifAbsent(error: unknown): undefined {
  if (codeOf(error) !== "ENOENT") {
    throw error;
  }
  return undefined;
}

export type Action = "read" | "write" | "write in" | "trash";

export function unusable(action: Action, path: string, error: unknown): NotesUnusable {
  if (error instanceof NotesUnusable) {
    return error;
  }
  const cause = codeOf(error) ?? oneLine(reasonOf(error), 200);
  const nextStep = NEXT_STEPS[cause] ?? "Check that the folder is there and can be written to.";
  return new NotesUnusable({ message: `Cannot ${action} ${oneLine(path)} (${cause}). ${nextStep}` });
}

export function attempt<Value>(
  action: Action,
  path: string,
  work: () => Promise<Value>,
): Effect.Effect<Value, NotesUnusable> {
  return Effect.tryPromise({ try: work, catch: (error) => unusable(action, path, error) });
}
