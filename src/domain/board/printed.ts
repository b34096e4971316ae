/** The board as `ember board` prints it. */
import * as Schema from "effect/Schema";
import { lastName } from "../text/lastName.ts";
import { oneLine } from "../text/oneLine.ts";
import { formatTable } from "../text/table.ts";
import { trackerNames } from "../tracker/issue.ts";
import { WorkspaceStatus } from "../workspace/workspace.ts";
import type { BacklogState, Source } from "./backlog.ts";
import { type Columns, columnOrder, columnTitles, type Tile } from "./columns.ts";

const PrintedTile = Schema.Struct({
  kind: Schema.Literals(["issue", "workspace"]),
  id: Schema.String,
  status: WorkspaceStatus,
  /** An issue's title, or a workspace's name. */
  title: Schema.String,
  /** Of the issue. */
  key: Schema.NullOr(Schema.String),
  url: Schema.NullOr(Schema.String),
  project: Schema.NullOr(Schema.String),
  branch: Schema.NullOr(Schema.String),
  archived: Schema.Boolean,
});
type PrintedTile = typeof PrintedTile.Type;

export const PrintedBoard = Schema.Struct({
  tiles: Schema.Array(PrintedTile),
  problems: Schema.Array(Schema.String),
});
export type PrintedBoard = typeof PrintedBoard.Type;

function printTile(tile: Tile, status: WorkspaceStatus): PrintedTile {
  const { kind, id, project } = tile;
  if (tile.kind === "issue") {
    const { title, key, url } = tile.issue;
    return { kind, id, status, title, key, url, project, branch: null, archived: false };
  }
  const { name: title, issue, branch, archivedAt } = tile.workspace;
  const { key = null, url = null } = issue ?? {};
  return { kind, id, status, title, key, url, project, branch, archived: archivedAt !== null };
}

export interface Trouble {
  /** Such as `GitHub (shop, blog)`. Empty if the message names the tracker, as Linear's do. */
  readonly subject: string;
  readonly message: string;
  readonly sources: ReadonlyArray<Source>;
}

const TOO_MANY = "It has more issues than the Backlog takes. Only the newest are listed.";

/** One for each thing that is wrong: a signed-out `gh` fails for every project alike. */
export function troublesOf({ sources, projects }: Pick<BacklogState, "sources" | "projects">): Trouble[] {
  const troubled = sources.filter(({ problem, isWhole }) => problem !== null || !isWhole);
  const alike = Map.groupBy(troubled, ({ tracker, problem }) => `${tracker} ${problem}`);
  return [...alike.values()].map((group) => {
    const { tracker, problem } = group[0] as Source;
    const names = group.flatMap(({ project }) => projects.find(({ path }) => path === project)?.name ?? []);
    const places = names.length === 0 ? "" : ` (${oneLine(names.join(", "), 60)})`;
    const subject = `${trackerNames[tracker]}${places}`;
    return {
      subject: problem?.includes(subject) ? "" : subject,
      message: problem ?? TOO_MANY,
      sources: group,
    };
  });
}

export function printBoard(columns: Columns, backlog: BacklogState): PrintedBoard {
  return {
    tiles: columnOrder.flatMap((status) => columns[status].map((tile) => printTile(tile, status))),
    problems: troublesOf(backlog).map(({ subject, message }) =>
      subject ? `${subject}: ${message}` : message,
    ),
  };
}

function rowOf({ key, title, project, branch, archived }: PrintedTile): string[] {
  const folder = lastName(project ?? "");
  const words = key !== null && title.startsWith(`${key} `) ? title.slice(key.length) : title;
  const cells = [key ?? "", folder, words, archived ? "(archived)" : (branch ?? "")];
  return ["", ...cells.map((cell) => oneLine(cell, 72))];
}

export function presentBoard({ tiles, problems }: PrintedBoard): string {
  const sections = columnOrder.map((status) => {
    const rows = tiles.filter((tile) => tile.status === status).map(rowOf);
    return `${columnTitles[status]} (${rows.length})\n${formatTable(rows)}`.trimEnd();
  });
  const empty =
    "The board is empty. Run `ember workspace new <name>`, `ember linear connect` or `gh auth login`.";
  return [...(tiles.length === 0 ? [empty] : sections), ...problems].join("\n\n");
}
