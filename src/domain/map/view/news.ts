/** What has changed on a map lately, and since the person last looked. */

import { DAY_MILLISECONDS } from "../../time/durations.ts";
import type { HistoryEntry } from "../history.ts";
import type { Architecture, Part } from "../model.ts";

export const GHOST_MILLISECONDS = DAY_MILLISECONDS;

export interface Haunted extends Architecture {
  /** The ids of the parts that are no longer there. */
  readonly ghosts: ReadonlySet<string>;
}

/** The map with the parts that these entries took away, and their connections. The newest entry is first. */
export function withGhosts(map: Architecture, entries: ReadonlyArray<HistoryEntry>): Haunted {
  const known = new Set(map.parts.map(({ id }) => id));
  const gone = new Map<string, Part>();
  for (const part of entries.flatMap(({ removed }) => removed.parts)) {
    if (!known.has(part.id)) {
      known.add(part.id);
      gone.set(part.id, part);
    }
  }

  const ghosts = [...gone.values()].map((part) =>
    part.parent === null || known.has(part.parent) ? part : { ...part, parent: null },
  );
  const live = new Set(map.connections.map(({ id }) => id));
  const lost = entries
    .flatMap(({ removed }) => removed.connections)
    .filter(({ id, from, to }) => !live.has(id) && known.has(from) && known.has(to))
    .filter(({ from, to }) => gone.has(from) || gone.has(to));
  return {
    parts: [...map.parts, ...ghosts],
    connections: [
      ...map.connections,
      ...new Map(lost.map((connection) => [connection.id, connection])).values(),
    ],
    flows: map.flows,
    ghosts: new Set(gone.keys()),
  };
}

export interface Tour {
  readonly text: string;
  readonly parts: ReadonlyArray<string>;
  readonly version: number;
}

/** A stop for each change, the oldest first. */
export function tourOf(entries: ReadonlyArray<HistoryEntry>): Tour[] {
  return entries
    .toReversed()
    .flatMap(({ version, changes }) => changes.map(({ text, parts }) => ({ text, parts, version })));
}
