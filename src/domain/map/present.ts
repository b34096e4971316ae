import { counted } from "../text/counted.ts";
import { oneLine } from "../text/oneLine.ts";
import { paragraphs } from "../text/paragraphs.ts";
import { formatTable } from "../text/table.ts";
import type { HistoryEntry } from "./history.ts";
import type { MapModel, Part } from "./model.ts";
import type { SourceStatus } from "./source.ts";
import type { MapStatus, MapSummary } from "./status.ts";

function stateOf({ damage, progress, failure, pending }: MapSummary): string {
  const behind = pending > 0 ? `${counted(pending, "commit")} pending` : "up to date";
  return damage ?? progress?.stage ?? failure ?? behind;
}

export function presentMaps(maps: ReadonlyArray<MapSummary>): string {
  if (maps.length === 0) {
    return "No maps yet. Make one with `ember map new <name> --path <folder>`.";
  }
  const rows = maps.map((map) => [
    oneLine(map.name),
    String(map.parts),
    String(map.version),
    oneLine(stateOf(map), 300),
  ]);
  return formatTable([["NAME", "PARTS", "VERSION", "STATE"], ...rows]);
}

export function presentSources(sources: ReadonlyArray<SourceStatus>): string {
  const rows = sources.map(({ kind, address, health, detail, error }) => [
    kind,
    oneLine(address),
    health,
    oneLine(error ?? detail, 300),
  ]);
  return formatTable(rows);
}

/** What keeps the map from being complete or current. */
function remarks({ failure, held, warnings, pending }: MapStatus): string[] {
  return [
    ...warnings,
    ...(pending.length > 0 ? [`${counted(pending.length, "commit")} pending.`] : []),
    ...(held === null ? [] : [held]),
    ...(failure === null ? [] : [`The last run failed: ${failure.message}`]),
  ].map((line) => oneLine(line, 1000));
}

function treeRows({ parts, connections }: MapModel): string[][] {
  const children = Map.groupBy(parts, ({ parent }) => parent);
  const outgoing = Map.groupBy(connections, ({ from }) => from);
  const names = new Map(parts.map(({ id, name }) => [id, name]));

  function rows(part: Part, depth: number): string[][] {
    const used = (outgoing.get(part.id) ?? []).map(({ to }) => names.get(to));
    const uses = used.length > 0 ? `uses ${used.join(", ")}` : "";
    const own = ["  ".repeat(depth) + oneLine(part.name), part.kind, part.id, oneLine(uses, 300)];
    return [own, ...(children.get(part.id) ?? []).flatMap((child) => rows(child, depth + 1))];
  }
  return (children.get(null) ?? []).flatMap((part) => rows(part, 0));
}

function heading({ name, version, parts, connections }: MapModel): string {
  const size = `${counted(parts.length, "part")}, ${counted(connections.length, "connection")}`;
  return `${oneLine(name)}, version ${version}: ${size}`;
}

export function presentMap(map: MapModel & MapStatus): string {
  const names = new Map(map.parts.map(({ id, name }) => [id, name]));
  const flows = map.flows.map(({ name, steps }) =>
    oneLine(`${name}: ${steps.map(({ part }) => names.get(part)).join(" → ")}`, 1000),
  );
  const tree = formatTable(treeRows(map));
  return paragraphs(
    heading(map),
    tree,
    flows.join("\n"),
    presentSources(map.sources),
    remarks(map).join("\n"),
  );
}

function presentEntry({ version, at, summary, changes }: HistoryEntry): string {
  const when = `${new Date(at).toISOString().slice(0, 16).replace("T", " ")} UTC`;
  const lines = changes.map(({ text }) => `  ${oneLine(text, 300)}`);
  return [`${version}  ${when}  ${oneLine(summary, 300)}`, ...lines].join("\n");
}

export function presentHistory(entries: ReadonlyArray<HistoryEntry>): string {
  return entries.length === 0 ? "Nothing has been mapped yet." : entries.map(presentEntry).join("\n");
}

export function presentOutcome(map: MapModel & MapStatus & { entry: HistoryEntry | null }): string {
  const unchanged = map.progress === null ? "The map is unchanged." : "Still working.";
  const outcome = map.entry === null ? unchanged : presentEntry(map.entry);
  return paragraphs(heading(map), outcome, presentSources(map.sources), remarks(map).join("\n"));
}
