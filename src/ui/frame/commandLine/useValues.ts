import { sessionWords } from "../../../domain/commands/sessionWords.ts";
import type { Suggestion, ValueKind } from "../../../domain/commands/suggest.ts";
import { callHost } from "../../state/commands.ts";
import { cards } from "../../state/sessions.ts";
import { shortPath } from "../../state/shortPath.ts";
import { workspaces } from "../../state/workspaces.ts";
import { useAnswer } from "../palette/useAnswer.ts";
import { stateWords } from "../sidebar/CardState.tsx";

async function valuesOf(kind: ValueKind): Promise<ReadonlyArray<Suggestion>> {
  switch (kind) {
    case "session":
      return sessionWords(cards.value.map(({ name, status }) => ({ name, state: stateWords(status.state) })));
    case "project":
      return (await callHost("projects", {})).map(({ name, path }) => ({
        word: name,
        detail: shortPath(path),
      }));
    case "workspace":
      return workspaces.value.map(({ name, branch }) => ({ word: name, detail: branch }));
    case "folder":
      return (await callHost("projects", {})).map(({ name, path }) => ({
        word: shortPath(path),
        detail: name,
      }));
    default:
      return callHost("complete values", { kind });
  }
}

/** The values of these kinds, or undefined until they are known. A host that is away knows none. */
export function useValues(kinds: ReadonlyArray<ValueKind>): ReadonlyArray<Suggestion> | undefined {
  const ask = async () => (await Promise.all(kinds.map(valuesOf))).flat();
  const { value, problem } = useAnswer(kinds.length === 0 ? null : kinds.join("\n"), ask);
  return kinds.length === 0 || problem !== undefined ? [] : value;
}
