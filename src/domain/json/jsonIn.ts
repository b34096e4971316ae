/** Undefined for text that is not JSON, such as a wrapper script's greeting. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
