/** A call's input as a card shows it, or nothing if there is none. */
export function inputDetail(input: unknown): { readonly detail?: string } {
  const text = JSON.stringify(input ?? {}, null, 2);
  return text === "{}" ? {} : { detail: text };
}
