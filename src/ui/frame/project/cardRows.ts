import { computed } from "@preact/signals";
import type { Card } from "../../../domain/session/session.ts";
import { needsYou } from "../../../domain/status/status.ts";
import { activeSessionId } from "../../state/sessions.ts";
import { settings } from "../../state/settings.ts";
import { openProjects, projectFilter, projectOf } from "../../state/surroundings.ts";
import { t } from "../../state/translate.ts";
import { arrangedCards } from "../sidebar/dragCard.ts";

export type CardRow =
  | { readonly kind: "heading"; readonly key: string; readonly name: string }
  | { readonly kind: "card" | "filtered"; readonly key: string; readonly card: Card };

/** A filter never hides the session that is shown, or one that needs you. */
function passesFilter({ id, status }: Card): boolean {
  const filter = projectFilter.value;
  return (
    filter === null || projectOf(id) === filter || id === activeSessionId.value || needsYou(status.state)
  );
}

/** The sidebar's list. The host keeps grouped cards together, so only the headings are added here. */
export const cardRows = computed(() => {
  const isGrouped = settings.value.sidebar.groupByProject && openProjects.value.size > 0;
  const rows: CardRow[] = [];
  const headed = new Set<string | null>();

  for (const card of arrangedCards.value) {
    const project = projectOf(card.id);
    const isShown = passesFilter(card);
    if (isGrouped && isShown && !headed.has(project)) {
      headed.add(project);
      rows.push({
        kind: "heading",
        key: `in ${project}`,
        name: openProjects.value.get(project ?? "") ?? t("No project"),
      });
    }
    rows.push({ kind: isShown ? "card" : "filtered", key: card.id, card });
  }
  return rows;
});

export const visibleCards = computed(() =>
  cardRows.value.flatMap((row) => (row.kind === "card" ? [row.card] : [])),
);
