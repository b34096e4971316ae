import * as Effect from "effect/Effect";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import { type Assignment, briefFor } from "../../src/domain/todo/check/brief.ts";
import { readGitHub } from "./readGitHub.ts";

/** The brief for one source, for a caller that does the reading itself. Only GitHub is read for it here. */
export function planSource(assignment: Assignment, environment: Environment | undefined) {
  const heading = { source: assignment.source, since: new Date(assignment.since).toISOString() };
  if (assignment.source !== "github") {
    return Effect.succeed({ ...heading, brief: briefFor(assignment), problem: null });
  }
  return Effect.match(readGitHub({ ...assignment, environment, onLookup: Effect.void }), {
    onSuccess: ({ fetched, problem }) => ({
      ...heading,
      brief: briefFor({ ...assignment, fetched }),
      problem,
    }),
    onFailure: ({ message }) => ({ ...heading, brief: null, problem: message }),
  });
}
