import { computed, signal } from "@preact/signals";
import { projectName } from "../../domain/project/project.ts";
import type { Surrounding } from "../../domain/project/surrounding.ts";
import { type SurroundingNews, withSurroundingNews } from "../../domain/project/surroundingNews.ts";
import type { SessionId } from "../../domain/session/session.ts";

export const surroundings = signal<ReadonlyMap<SessionId, Surrounding>>(new Map());

/** The path of the one project whose cards this window shows, or null for all. */
export const projectFilter = signal<string | null>(null);

/** The projects that have a session, by path, with their names. */
export const openProjects = computed(() => {
  const paths = [
    ...new Set([...surroundings.value.values()].flatMap(({ checkout }) => checkout?.project ?? [])),
  ];
  return new Map(paths.map((path) => [path, projectName(path, paths)]));
});

export function projectOf(session: SessionId): string | null {
  return surroundings.value.get(session)?.checkout?.project ?? null;
}

export function receiveSurroundings(news: SurroundingNews): void {
  surroundings.value = withSurroundingNews(surroundings.peek(), news);
  if (!openProjects.peek().has(projectFilter.peek() ?? "")) {
    projectFilter.value = null;
  }
}
