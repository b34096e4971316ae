import * as Schema from "effect/Schema";
import { SessionId } from "../session/session.ts";
import { Surrounding } from "./surrounding.ts";

/** How the sessions' surroundings differ from those that a window was last sent. */
export const SurroundingNews = Schema.Struct({
  /** The first of a connection, which replaces all that the window has. */
  isWhole: Schema.Boolean,
  changed: Schema.Array(Surrounding),
  gone: Schema.Array(SessionId),
});
export type SurroundingNews = typeof SurroundingNews.Type;

/** One that has not changed is the same object in both. */
export function surroundingNews(
  earlier: ReadonlyArray<Surrounding> | undefined,
  now: ReadonlyArray<Surrounding>,
): SurroundingNews {
  const told = new Set(earlier);
  const open = new Set(now.map(({ session }) => session));
  return {
    isWhole: earlier === undefined,
    changed: now.filter((surrounding) => !told.has(surrounding)),
    gone: (earlier ?? []).flatMap(({ session }) => (open.has(session) ? [] : session)),
  };
}

export function withSurroundingNews(
  earlier: ReadonlyMap<SessionId, Surrounding>,
  { isWhole, changed, gone }: SurroundingNews,
): ReadonlyMap<SessionId, Surrounding> {
  const bySession = new Map(isWhole ? [] : earlier);
  for (const surrounding of changed) {
    bySession.set(surrounding.session, surrounding);
  }
  for (const session of gone) {
    bySession.delete(session);
  }
  return bySession;
}
