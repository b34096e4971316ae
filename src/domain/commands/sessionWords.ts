import type { Suggestion } from "./suggest.ts";

interface Listed {
  readonly name: string;
  readonly state: string;
}

/** Each session by its name, or by its position where the name would not find it. */
export function sessionWords(sessions: ReadonlyArray<Listed>): Suggestion[] {
  const byName = Map.groupBy(sessions, ({ name }) => name.toLowerCase());
  return sessions.map(({ name, state }, index) => {
    const isUsable = byName.get(name.toLowerCase())?.length === 1 && !/^(-|\d+$)/.test(name);
    return isUsable
      ? { word: name, detail: state }
      : { word: String(index + 1), detail: `${name}, ${state}` };
  });
}
