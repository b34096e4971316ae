/** Undefined for a line that is not JSON, such as a wrapper script's greeting. */
export function jsonIn(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** A call's input as a card shows it, or nothing if there is none. */
export function inputDetail(input: unknown): { readonly detail?: string } {
  const text = JSON.stringify(input ?? {}, null, 2);
  return text === "{}" ? {} : { detail: text };
}
