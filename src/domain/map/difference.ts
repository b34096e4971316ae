import type { Edit } from "./edits.ts";
import type { Architecture, Part } from "./model.ts";

export interface Difference<Item> {
  readonly added: ReadonlyArray<Item>;
  readonly updated: ReadonlyArray<{ before: Item; after: Item; fields: ReadonlyArray<keyof Item> }>;
  readonly removed: ReadonlyArray<Item>;
}

export function differenceOf<Item extends { readonly id: string }>(
  earlier: ReadonlyArray<Item>,
  later: ReadonlyArray<Item>,
): Difference<Item> {
  const earlierById = new Map(earlier.map((item) => [item.id, item]));
  const laterIds = new Set(later.map(({ id }) => id));
  const updated = later.flatMap((after) => {
    const before = earlierById.get(after.id) ?? after;
    const differs = (field: keyof Item) => JSON.stringify(before[field]) !== JSON.stringify(after[field]);
    const fields = before === after ? [] : (Object.keys(after) as Array<keyof Item>).filter(differs);
    return fields.length > 0 ? [{ before, after, fields }] : [];
  });
  return {
    added: later.filter(({ id }) => !earlierById.has(id)),
    updated,
    removed: earlier.filter(({ id }) => !laterIds.has(id)),
  };
}

function listEdits<const Subject, Item extends { readonly id: string }>(
  subject: Subject,
  earlier: ReadonlyArray<Item>,
  later: ReadonlyArray<Item>,
) {
  const { added, updated, removed } = differenceOf(earlier, later);
  return [
    ...removed.map(({ id }) => ({ subject, action: "remove" as const, id })),
    ...updated.map(({ after }) => ({ subject, action: "update" as const, id: after.id, set: after })),
    ...added.map((item) => ({ subject, action: "add" as const, id: item.id, set: item })),
  ];
}

export function editsBetween(before: Architecture, after: Architecture): Edit[] {
  return [
    ...listEdits("part", before.parts, after.parts),
    ...listEdits("connection", before.connections, after.connections),
    ...listEdits("flow", before.flows, after.flows),
  ];
}

/** Takes parts away with all that would dangle. Their children that stay move up. */
function withoutParts(model: Architecture, gone: ReadonlySet<string>): Architecture {
  const parents = new Map(model.parts.map(({ id, parent }) => [id, parent]));
  const staying = (id: string | null): Part["parent"] =>
    id !== null && gone.has(id) ? staying(parents.get(id) ?? null) : id;
  return {
    parts: model.parts
      .filter(({ id }) => !gone.has(id))
      .map((part) => ({ ...part, parent: staying(part.parent) })),
    connections: model.connections.filter(({ from, to }) => !gone.has(from) && !gone.has(to)),
    flows: model.flows
      .map((flow) => ({ ...flow, steps: flow.steps.filter(({ part }) => !gone.has(part)) }))
      .filter(({ steps }) => steps.length >= 2),
  };
}

/** Without a source: the parts that were only there go, and so does what was on the map only for them. */
export function withoutSource(model: Architecture, source: string): Architecture {
  const isOnlyThere = ({ folder, sources }: Part) =>
    folder === null ? sources.length === 1 && sources[0] === source : folder === source;
  const gone = new Set(model.parts.filter(isOnlyThere).map(({ id }) => id));

  const attached = ({ parts, connections }: Architecture) =>
    new Set([...parts.map(({ parent }) => parent), ...connections.flatMap(({ from, to }) => [from, to])]);
  const wasAttached = attached(model);
  for (let count = -1; count < gone.size; ) {
    count = gone.size;
    const isAttached = attached(withoutParts(model, gone));
    for (const { id, folder, sources } of model.parts) {
      if (folder === null && sources.length === 0 && wasAttached.has(id) && !isAttached.has(id)) {
        gone.add(id);
      }
    }
  }

  const rest = withoutParts(model, gone);
  const parts = rest.parts.map((part) => ({ ...part, sources: part.sources.filter((id) => id !== source) }));
  return { ...rest, parts };
}
