import { computed, signal } from "@preact/signals";
import type { Card } from "../../domain/session/session.ts";
import { lastName } from "../../domain/text/lastName.ts";
import { type Workspace, workspaceHolding } from "../../domain/workspace/workspace.ts";
import { activeSessionId, cards } from "./sessions.ts";
import { shortPath } from "./shortPath.ts";

/** The oldest first, archived ones too. */
export const workspaces = signal<ReadonlyArray<Workspace>>([]);

export const liveWorkspaces = computed(() =>
  workspaces.value.filter(({ archivedAt }) => archivedAt === null),
);

/** A session belongs to the workspace that its folder is in. */
export function workspaceOf(card: Pick<Card, "cwd">): Workspace | undefined {
  return workspaceHolding(liveWorkspaces.value, card.cwd);
}

/** A workspace's folder goes by its project's name, since the way there says nothing that its heading does not. */
export function shortFolder({ cwd, remote }: Pick<Card, "cwd" | "remote">): string {
  if (remote !== undefined) {
    return cwd.slice(remote.machine.length + 1);
  }
  const workspace = workspaceOf({ cwd });
  return workspace === undefined
    ? shortPath(cwd)
    : lastName(workspace.project) + cwd.slice(workspace.path.length);
}

export function cardsIn(workspace: Pick<Workspace, "id">): ReadonlyArray<Card> {
  return cards.value.filter((card) => workspaceOf(card)?.id === workspace.id);
}

/** That of the session that is shown. */
export const activeWorkspace = computed(() => {
  const card = cards.value.find(({ id }) => id === activeSessionId.value);
  return card && workspaceOf(card);
});
