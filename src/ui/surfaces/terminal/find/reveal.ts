import { effect } from "@preact/signals";
import * as Result from "effect/Result";
import type { CommandInput } from "../../../../domain/commands/table.ts";
import { findSession } from "../../../../domain/session/findSession.ts";
import type { Card, PaneId } from "../../../../domain/session/session.ts";
import { layoutOf } from "../../../state/layouts.ts";
import { choosePane, openPanes, type Pane } from "../../../state/panes.ts";
import { cards, showSession } from "../../../state/sessions.ts";
import { t } from "../../../state/translate.ts";
import { finderOf } from "./Finder.ts";
import { showText } from "./showText.ts";

const OPENING_MS = 10_000;

/** Its rows have no numbers until its first snapshot has come. */
async function untilOpen(id: PaneId): Promise<Pane> {
  const { promise, resolve, reject } = Promise.withResolvers<Pane>();
  const timer = setTimeout(() => reject(new Error(t("That terminal did not open. Try again."))), OPENING_MS);
  const stop = effect(() => {
    const pane = openPanes.value.find((candidate) => candidate.id === id);
    if (pane?.visible.value && pane.snapshot.value !== null) {
      resolve(pane);
    }
  });

  try {
    return await promise;
  } finally {
    clearTimeout(timer);
    stop();
  }
}

export async function reveal(input: CommandInput<"reveal">): Promise<void> {
  const index = Result.getOrThrowWith(
    findSession(cards.peek(), input.session),
    (problem) => new Error(problem),
  );
  const card = cards.peek()[index] as Card;
  const id = card.panes.find((candidate) => candidate === (input.pane ?? layoutOf(card)?.active));
  if (id === undefined) {
    throw new Error(t("That pane has been closed. Search again."));
  }

  showSession(card.id);
  const [pane] = await Promise.all([untilOpen(id), choosePane(card.id, id)]);
  if (input.text !== undefined) {
    const query = { text: input.text, case: input.case ?? false, regex: input.regex ?? false };
    finderOf(pane).open(query, input.line);
  } else if (!(await showText(pane, { line: input.line, start: 0, length: 1 }))) {
    throw new Error(t("That line has been cleared, or is older than the history. Search again."));
  }
}
