/** What something that was thrown has to say. */
export function reasonOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** A system error's code, such as `ENOENT`, or else the error in words. */
export function codeOf(thrown: unknown): string {
  return (thrown as { readonly code?: string }).code ?? String(thrown);
}
