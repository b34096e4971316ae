import { codeOf } from "./reasonOf.ts";

export const DISK_IS_FULL = "The disk is full. Free some room.";
export const QUOTA_IS_USED = "Your disk quota is used up. Free some room.";
export const DISK_IS_READ_ONLY = "The disk is read-only. Make it writable, then try again.";

const BY_CODE: Readonly<Record<string, string>> = {
  ENOSPC: DISK_IS_FULL,
  EDQUOT: QUOTA_IS_USED,
  EROFS: DISK_IS_READ_ONLY,
};

/** The cause and the next step, for a write that the system refused. */
export function diskAdvice(error: unknown): string {
  // Asked for a folder and its parents, Node looks for it after any failure, and reports only that it is absent.
  if (codeOf(error) === "ENOENT" && (error as { readonly syscall?: string }).syscall === "mkdir") {
    return "A folder could not be made. Check that its disk is not read-only or full.";
  }
  return BY_CODE[codeOf(error)] ?? "Check that path and its permissions.";
}
