import { computed } from "@preact/signals";
import { lineages } from "../../../domain/session/nesting.ts";
import type { Card } from "../../../domain/session/session.ts";
import { needsYou } from "../../../domain/status/status.ts";
import type { Workspace } from "../../../domain/workspace/workspace.ts";
import { activeSessionId } from "../../state/sessions.ts";
import { settings } from "../../state/settings.ts";
import { openProjects, projectFilter, projectOf } from "../../state/surroundings.ts";
import { t } from "../../state/translate.ts";
import { liveWorkspaces, workspaceOf } from "../../state/workspaces.ts";
import { arrangedCards } from "../sidebar/dragCard.ts";

export type CardRow =
  | { readonly kind: "heading"; readonly key: string; readonly name: string }
  | {
      readonly kind: "workspace";
      readonly key: string;
      readonly workspace: Workspace;
      readonly depth: number;
    }
  | { readonly kind: "card" | "filtered"; readonly key: string; readonly card: Card; readonly depth: number };

/** A filter never hides the session that is shown, or one that needs you. */
function passesFilter({ id, status }: Card, head: Card): boolean {
  const filter = projectFilter.value;
  return (
    filter === null ||
    projectOf(id) === filter ||
    projectOf(head.id) === filter ||
    id === activeSessionId.value ||
    needsYou(status.state)
  );
}

/** Workspaces that have no session come last, so that they can still be reached. */
function restingRows(): CardRow[] {
  const inUse = new Set(arrangedCards.value.map(workspaceOf));
  const filter = projectFilter.value;
  const rows = liveWorkspaces.value
    .filter((workspace) => !inUse.has(workspace) && (filter === null || workspace.project === filter))
    .map((workspace): CardRow => ({ kind: "workspace", key: workspace.id, workspace, depth: 0 }));
  return rows.length === 0
    ? []
    : [{ kind: "heading", key: "resting", name: t("Workspaces with no session") }, ...rows];
}

/** The sidebar's list. The host keeps grouped cards together, so only the headings are added here. */
export const cardRows = computed(() => {
  const isGrouped = settings.value.sidebar.groupByProject && openProjects.value.size > 0;
  const rows: CardRow[] = [];
  const headed = new Set<string | null>();
  const openUnder = new Map<Card | undefined, Workspace | undefined>();
  const keys = new Set<string>();

  // A nested card counts as in the project of its family's head, and is never shown without its parent.
  const lines = lineages(arrangedCards.value);
  const lineOf = (card: Card) => lines.get(card.id) ?? [card];
  const headOf = (card: Card) => lineOf(card)[0] ?? card;
  const shown = new Set(
    arrangedCards.value.filter((card) => passesFilter(card, headOf(card))).flatMap(lineOf),
  );

  for (const card of arrangedCards.value) {
    const project = projectOf(headOf(card).id);
    const isShown = shown.has(card);
    if (isGrouped && isShown && !headed.has(project)) {
      headed.add(project);
      rows.push({
        kind: "heading",
        key: `in ${project}`,
        name: openProjects.value.get(project ?? "") ?? t("No project"),
      });
    }

    // A card opens a workspace's group unless its parent, or the sibling before it, is in that workspace.
    const line = lineOf(card);
    const parent = line.at(-2);
    const workspace = workspaceOf(card);
    const around = openUnder.get(parent) ?? (parent && workspaceOf(parent));
    if (isShown && workspace !== undefined && workspace !== around) {
      const key = keys.has(workspace.id) ? `above ${card.id}` : workspace.id;
      keys.add(key);
      rows.push({ kind: "workspace", key, workspace, depth: line.length - 1 });
    }
    if (isShown) {
      openUnder.set(parent, workspace);
    }
    const depth = line.length - 1 + (line.some(workspaceOf) ? 1 : 0);
    rows.push({ kind: isShown ? "card" : "filtered", key: card.id, card, depth });
  }
  return [...rows, ...restingRows()];
});

export const visibleCards = computed(() =>
  cardRows.value.flatMap((row) => (row.kind === "card" ? [row.card] : [])),
);
