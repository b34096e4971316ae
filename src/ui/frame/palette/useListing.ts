import { callHost } from "../../state/commands.ts";
import { t } from "../../state/translate.ts";
import { useValues } from "../commandLine/useValues.ts";
import type { Listing, Step } from "./choice.ts";
import { everything } from "./everything.ts";
import { PREFIXES, ranked } from "./prefixes.ts";
import { kindsAskedFor, stepListing } from "./steps.ts";
import { useAnswer } from "./useAnswer.ts";

/** What the palette shows for the text in its field. */
export function useListing(text: string, step: Step | undefined): Listing {
  const prefix = step ? undefined : PREFIXES.find(({ mark }) => text.startsWith(mark));
  const query = text.slice(prefix ? 1 : 0).trim();
  const isSearch = prefix?.pauseMs !== undefined;

  const agents = useAnswer("agents", () => callHost("agents installed", {}));
  const chatAgents = useAnswer("chat agents", () => callHost("chat agents", {}));
  const values = useValues(kindsAskedFor(step));
  const question = prefix ? prefix.mark + (isSearch ? query : "") : null;
  const loaded = useAnswer(question, async () => prefix?.load(query), prefix?.pauseMs);

  if (step !== undefined) {
    return { ...stepListing(step, text, values ?? []), isLoading: values === undefined };
  }
  if (prefix === undefined) {
    const empty = t("Nothing matches. Start with `>` to run it in a shell, or `?` to search for it.");
    return { choices: ranked(everything(agents.value ?? [], chatAgents.value ?? []), query), empty };
  }
  if (loaded.value === undefined) {
    return { choices: [], empty: "", problem: loaded.problem, isLoading: loaded.problem === undefined };
  }
  if (isSearch || query === "" || loaded.value.choices.length === 0) {
    return loaded.value;
  }
  return {
    ...loaded.value,
    choices: ranked(loaded.value.choices, query),
    empty: t("Nothing matches."),
    first: 0,
  };
}
