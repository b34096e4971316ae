import type { Exit } from "../terminal/signals.ts";

/** A death by signal gets the code that a shell would give it, so that it never reads as success. */
export function toExit(code: number | null, signal: number | null | undefined): Exit {
  return signal ? { code: 128 + signal, signal } : { code: code ?? 0, signal: null };
}
