/** Which tile goes in which column. The page and `ember board` both follow this. */

import type { English } from "../language/catalog.ts";
import type { ListedIssue } from "../tracker/listed.ts";
import { issueId } from "../tracker/reference.ts";
import type { Workspace, WorkspaceStatus } from "../workspace/workspace.ts";
import { type BacklogState, projectOf } from "./backlog.ts";

export const columnTitles: Readonly<Record<WorkspaceStatus, English>> = {
  backlog: "Backlog",
  "in-progress": "In progress",
  "in-review": "In review",
  done: "Done",
  canceled: "Canceled",
};

export const columnOrder = Object.keys(columnTitles) as ReadonlyArray<WorkspaceStatus>;

export type Tile =
  | {
      readonly kind: "issue";
      readonly id: string;
      readonly project: string | null;
      readonly issue: ListedIssue;
    }
  | {
      readonly kind: "workspace";
      readonly id: string;
      readonly project: string;
      readonly workspace: Workspace;
    };

export type Columns = Readonly<Record<WorkspaceStatus, ReadonlyArray<Tile>>>;

export interface BoardFilter {
  /** A project's path. An issue whose project is not yet known may be any one's, so it always shows. */
  readonly project?: string | null | undefined;
  readonly search?: string | undefined;
  /** The Backlog lists the dismissed issues, in place of the others. */
  readonly dismissed?: boolean | undefined;
}

/** The issue that a workspace takes off the Backlog. */
export function takenIssueId({ issue }: Pick<Workspace, "issue">): string | undefined {
  return issue === null ? undefined : issueId(issue.url);
}

function wordsOf(tile: Tile): ReadonlyArray<string | null | undefined> {
  if (tile.kind === "issue") {
    const { key, title, labels, assignee, group } = tile.issue;
    return [key, title, ...labels, assignee, group?.name];
  }
  const { name, branch, issue, pullRequest } = tile.workspace;
  return [name, branch, issue?.key, issue?.title, pullRequest && `#${pullRequest.number}`];
}

function folded(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

const searchTexts = new WeakMap<object, string>();

function searchTextOf(tile: Tile): string {
  const subject = tile.kind === "issue" ? tile.issue : tile.workspace;
  const text = searchTexts.get(subject) ?? folded(wordsOf(tile).join(" "));
  searchTexts.set(subject, text);
  return text;
}

export function arrange(
  backlog: Pick<BacklogState, "issues" | "dismissed" | "links">,
  workspaces: ReadonlyArray<Workspace>,
  filter: BoardFilter = {},
): Columns {
  const terms = folded(filter.search ?? "")
    .split(/\s+/)
    .filter(Boolean);
  const passes = (tile: Tile) =>
    (!filter.project || tile.project === null || tile.project === filter.project) &&
    terms.every((term) => searchTextOf(tile).includes(term));

  const taken = new Set(workspaces.map(takenIssueId));
  const dismissed = new Set(backlog.dismissed);
  const issues = backlog.issues
    .filter(({ id }) => !taken.has(id) && dismissed.has(id) === (filter.dismissed ?? false))
    .map((issue): Tile => ({ kind: "issue", id: issue.id, project: projectOf(issue, backlog), issue }));

  const isArchived = (workspace: Workspace) => Number(workspace.archivedAt !== null);
  const ordered = workspaces.toReversed().sort((first, second) => isArchived(first) - isArchived(second));
  const column = (status: WorkspaceStatus, more: ReadonlyArray<Tile> = []) =>
    ordered
      .filter((workspace) => workspace.status === status)
      .map(
        (workspace): Tile => ({ kind: "workspace", id: workspace.id, project: workspace.project, workspace }),
      )
      .concat(more)
      .filter(passes);

  return {
    backlog: filter.dismissed ? issues.filter(passes) : column("backlog", issues),
    "in-progress": column("in-progress"),
    "in-review": column("in-review"),
    done: column("done"),
    canceled: column("canceled"),
  };
}
