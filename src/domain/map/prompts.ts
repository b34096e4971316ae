/** What agents are told about a map. The instructions are in `resources/prompts/map/`. */
import { isAbsolute, join } from "node:path";
import { nearest } from "../text/nearest.ts";
import { oneLine } from "../text/oneLine.ts";
import type { Architecture, MapModel, Part } from "./model.ts";
import { quote } from "./soundness.ts";
import type { Source } from "./source.ts";

/** JSON without what is empty. `<` is escaped, so that no text can close the section that holds it. */
function compact(value: unknown): string {
  const isEmpty = (field: unknown) =>
    field === "" || field === null || (Array.isArray(field) && field.length === 0);
  return JSON.stringify(value, (key, field) => (key !== "" && isEmpty(field) ? undefined : field)).replaceAll(
    "<",
    "\\u003c",
  );
}

/** One JSON value a line. A section with nothing in it is left out. */
export function section(name: string, items: ReadonlyArray<unknown>): string {
  return items.length === 0 ? "" : [`<${name}>`, ...items.map(compact), `</${name}>`].join("\n");
}

export function joinSections(sections: ReadonlyArray<string>): string {
  return sections
    .map((text) => text.trim())
    .filter((text) => text !== "")
    .join("\n\n");
}

export function modelSections({ name, about, parts, connections, flows }: MapModel): string[] {
  return [
    section("project", [{ name, about }]),
    section("parts", parts),
    section("connections", connections),
    section("flows", flows),
  ];
}

/** The part, or why there is none. */
export function findPart({ parts }: Architecture, reference: string): Part | string {
  const wanted = reference.trim().toLowerCase();
  const named = parts.filter(({ id, name }) => name.toLowerCase() === wanted || id.toLowerCase() === wanted);
  const found = parts.find(({ id }) => id === reference) ?? (named.length === 1 ? named[0] : undefined);
  if (found !== undefined) {
    return found;
  }
  if (named.length > 1) {
    const ids = oneLine(named.map(({ id }) => id).join(", "), 200);
    return `Several parts are called ${quote(reference)}. Give one's id: ${ids}.`;
  }
  const guess = nearest(
    reference,
    parts.map(({ id }) => id),
  );
  return `The map has no part ${quote(reference)}. ${guess ? `Did you mean ${guess}?` : "`ember map show` lists them."}`;
}

export function fullPaths({ folder, paths }: Part, sources: ReadonlyArray<Source>): string[] {
  const root = sources.find(({ id }) => id === folder)?.address;
  return root !== undefined && isAbsolute(root) ? paths.map((path) => join(root, path)) : [];
}

/** The part first, then each that holds it. */
export function withHolders(model: Architecture, part: Part): Part[] {
  const parent = model.parts.find(({ id }) => id === part.parent);
  return [part, ...(parent === undefined ? [] : withHolders(model, parent))];
}

/** Lists in a record are cut here, so that it can be typed into an agent. */
const LISTED = 60;

/** All that the map says of one part, with names in place of ids. */
export function recordOf(model: MapModel, part: Part, sources: ReadonlyArray<Source>): string {
  const names = new Map(model.parts.map(({ id, name }) => [id, name]));
  const { id, name, kind, summary, technology, deployment, risks, costs, questions } = part;
  const links = model.connections.filter(({ from, to }) => from === id || to === id);
  const record = {
    project: model.name,
    id,
    name,
    kind,
    summary,
    technology,
    deployment,
    risks,
    costs,
    questions,
    paths: fullPaths(part, sources),
    inside: withHolders(model, part)
      .slice(1)
      .map((holder) => holder.name),
    holds: model.parts
      .filter(({ parent }) => parent === id)
      .slice(0, LISTED)
      .map((child) => child.name),
    connections: links
      .slice(0, LISTED)
      .map(({ from, label, to }) => `${names.get(from)} ${label} ${names.get(to)}`),
    flows: model.flows.flatMap((flow) =>
      flow.steps.filter((step) => step.part === id).map(({ text }) => `${flow.name}: ${text}`),
    ),
  };
  return section("part", [record]);
}
