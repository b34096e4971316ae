/** One read-only run that completes or updates a map. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import { AgentCatalog } from "../../services/AgentCatalog.ts";
import { AgentRunner } from "../../services/AgentRunner.ts";
import { Git } from "../../services/Git.ts";
import { Home } from "../../services/Home.ts";
import { describeTool } from "../../src/domain/attach/payloads.ts";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import { limits } from "../../src/domain/limits.ts";
import { applyEdits, Proposal } from "../../src/domain/map/edits.ts";
import { afterSuccess } from "../../src/domain/map/pacing.ts";
import { joinSections, modelSections, section } from "../../src/domain/map/prompts.ts";
import type { Source } from "../../src/domain/map/source.ts";
import type { MapProgress } from "../../src/domain/map/status.ts";
import { commitsOf, marksOf, pendingCommits } from "../../src/domain/map/statusOf.ts";
import { nextVersion, type StoredMap } from "../../src/domain/map/stored.ts";
import { isCommitId } from "../../src/domain/project/gitLog.ts";
import type { ProgressEvent } from "../../src/domain/run/events.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { MINUTE_MILLISECONDS } from "../../src/domain/time/durations.ts";
import type { OpenMap } from "./OpenMap.ts";
import { rejection, worldOf } from "./world.ts";

const MOST_CHANGED_FILES = 500;
const PROBLEMS_SENT_BACK = 40;

/** A read-only run cannot call git, so it is told what differs. That also covers a reset, or another branch. */
const changedFiles = Effect.fnUntraced(function* (open: OpenMap, map: StoredMap, { id, address }: Source) {
  const git = yield* Git;
  const { mark, inRepository } = open.readings.get(id) ?? {};
  const accounted = map.marks[id];
  if (inRepository === undefined || !isCommitId(mark) || !isCommitId(accounted) || mark === accounted) {
    return [];
  }
  const repository = yield* git.find(address);
  const lines = repository
    ? yield* Effect.orElseSucceed(git.changedFiles(repository, inRepository, accounted, mark), () => [])
    : [];
  const others = lines.length > MOST_CHANGED_FILES ? [`and ${lines.length - MOST_CHANGED_FILES} more`] : [];
  return [...lines.slice(0, MOST_CHANGED_FILES), ...others];
});

const promptFor = Effect.fnUntraced(function* (open: OpenMap, map: StoredMap) {
  const folder = join((yield* Home).distribution, "resources", "prompts", "map");
  const instructions = yield* Effect.forEach(
    ["rules.md", map.completed ? "update.md" : "complete.md"],
    (name) => Effect.promise(() => readFile(join(folder, name), "utf8")),
  );

  const sources = yield* Effect.forEach(map.sources, (source) =>
    Effect.map(changedFiles(open, map, source), (files) => {
      const reading = open.readings.get(source.id);
      const { pending } = commitsOf(map, source.id, reading);
      const hasMoved = map.completed && reading?.mark !== undefined && reading.mark !== map.marks[source.id];
      return {
        ...source,
        state: hasMoved ? (map.marks[source.id] === undefined ? "new" : "changed") : "",
        detail: reading?.error ?? reading?.detail,
        findings: reading?.findings,
        newCommits: pending.map(({ id, subject }) => `${id.slice(0, 7)} ${oneLine(subject, 200)}`),
        changedFiles: files,
      };
    }),
  );

  const world = worldOf(map);
  const inReach = map.sources.filter(({ id, kind }) => kind === "folder" && !world.isOutOfReach(id));
  const missing = inReach.flatMap((source) =>
    map.parts
      .filter(({ folder }) => folder === source.id)
      .flatMap(({ id, paths }) =>
        paths.filter((path) => !world.exists(source.id, path)).map((path) => ({ part: id, path })),
      ),
  );
  return joinSections([
    ...instructions,
    ...modelSections(map),
    section("sources", sources),
    section("missing-paths", missing),
  ]);
});

/** With the checks in the schema, the runner sends rejected edits back once, with what is wrong. */
function checkedProposal(map: StoredMap) {
  return Proposal.check(
    Schema.makeFilter((proposal) => {
      const applied = applyEdits(map, proposal, worldOf(map));
      return Result.isSuccess(applied) || applied.failure.slice(0, PROBLEMS_SENT_BACK).join(" ");
    }),
  );
}

export const runAgent = Effect.fnUntraced(function* (open: OpenMap, environment: Environment | undefined) {
  const map = yield* open.stored;
  const found = marksOf(map.sources, open.readings);
  const commits = pendingCommits(map, open.readings);
  const agent = yield* (yield* AgentCatalog).choose(map.agent ?? undefined, environment);
  const cwd =
    map.sources.find(({ id, kind }) => kind === "folder" && worldOf(map).exists(id, "."))?.address ??
    open.folder.path;

  const stage = map.completed ? "updating" : "completing";
  let progress: MapProgress = {
    stage,
    startedAt: yield* Clock.currentTimeMillis,
    agent: agent.name,
    steps: 0,
    activity: "",
  };
  open.report(progress);
  const onProgress = (event: ProgressEvent) =>
    Effect.sync(() => {
      if (event.kind === "toolCall") {
        const activity = describeTool(event.name, event.input);
        progress = { ...progress, steps: progress.steps + 1, activity: oneLine(activity, 120) };
        open.report(progress);
      }
    });

  const request = {
    agent: agent.id,
    prompt: yield* promptFor(open, map),
    cwd,
    access: { mode: "readOnly" } as const,
    environment,
    timeoutMilliseconds: limits.mapRunMinutes * MINUTE_MILLISECONDS,
  };
  const { answer } = yield* (yield* AgentRunner).structured(request, checkedProposal(map), onProgress);

  const at = yield* Clock.currentTimeMillis;
  yield* open.update((latest) => {
    const after = applyEdits(latest, answer, worldOf(latest));
    if (Result.isFailure(after)) {
      return rejection(`${agent.name}'s edits were rejected.`, after.failure);
    }
    const next = nextVersion(latest, after.success, { at, by: "agent", summary: answer.summary, commits });
    // The completed draft is the first map that anyone reads, so none of it is news.
    const isFirstLook = !latest.completed && latest.version <= 1;
    const seen = isFirstLook ? { version: Math.max(1, next.version), at } : latest.seen;
    return { ...afterSuccess(next, found), completed: true, seen, scan: { ...next.scan, warnings: [] } };
  });
});
