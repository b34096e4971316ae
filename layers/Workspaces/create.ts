import { randomBytes } from "node:crypto";
import { mkdir, readdir, rmdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import { Git } from "../../services/Git.ts";
import { Projects } from "../../services/Projects.ts";
import type { NewWorkspace } from "../../services/Workspaces.ts";
import { limits } from "../../src/domain/limits.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { firstFree, folderFor } from "../../src/domain/workspace/names.ts";
import type { WorkspaceRecord } from "../../src/domain/workspace/record.ts";
import { WorkspaceId } from "../../src/domain/workspace/workspace.ts";
import { type FreshBase, freshBase } from "./base.ts";
import { onDisk, refusal, removeTree } from "./disk.ts";
import { freePort, furnish } from "./furnish.ts";
import { plan } from "./plan.ts";
import { viewPullRequest } from "./pullRequest.ts";
import { Registry } from "./Registry.ts";
import { deleteBranch, type GitIn, gitIn, unregister } from "./repository.ts";
import { settingsIn, shownSettings, trustSettings } from "./settingsFile.ts";

/** The turn in which folders and ports are handed out. */
export const PLACES = "places";

type Plan = Effect.Success<ReturnType<typeof plan>>;

const reserve = Effect.fnUntraced(function* (
  project: string,
  { facts, replaced }: Plan,
  request: NewWorkspace,
) {
  const registry = yield* Registry;
  if (registry.records().filter(({ phase }) => phase !== "archived").length >= limits.workspaces) {
    return yield* refusal(
      `There are ${limits.workspaces} workspaces, which is the limit. Archive those that are done.`,
    );
  }
  if (replaced !== undefined) {
    yield* registry.forget(replaced.id);
  }

  const parent = join(registry.worktrees, folderFor(basename(project)));
  const present = yield* onDisk(() => readdir(parent).catch((): string[] => []));
  const isTaken = (name: string) =>
    present.includes(name) || registry.records().some(({ path }) => path === join(parent, name));
  return yield* registry.add({
    ...facts,
    id: WorkspaceId.make(`w${randomBytes(4).toString("hex")}`),
    path: join(parent, firstFree(folderFor(facts.name), isTaken)),
    port: yield* freePort(),
    status: request.status ?? "in-progress",
    project,
    createdAt: yield* Clock.currentTimeMillis,
    archivedAt: null,
    phase: "creating",
    copied: [],
    setupStamp: null,
    saved: null,
  });
});

const checkOut = Effect.fnUntraced(function* (
  git: GitIn,
  { path, branch, cutAt }: WorkspaceRecord,
  { catchUpTo, upstream }: Plan,
) {
  yield* onDisk(() => mkdir(path, { recursive: true }));
  const target = cutAt === null ? ["--", path, branch] : ["--no-track", "-b", branch, "--", path, cutAt];
  yield* git.text(["worktree", "add", "--quiet", ...target]);
  if (catchUpTo !== undefined) {
    yield* git.text(["-C", path, "merge", "--quiet", "--ff-only", catchUpTo]);
  }
  if (upstream !== undefined) {
    yield* git.text(["config", "--", `branch.${branch}.remote`, upstream.remote]);
    yield* git.text(["config", "--", `branch.${branch}.merge`, `refs/heads/${upstream.branch}`]);
  }
});

/** Also for what a killed host left half made. Nobody has been told of its folder yet. */
export const undoCreation = Effect.fnUntraced(function* (record: WorkspaceRecord) {
  const registry = yield* Registry;
  const git = yield* gitIn(record.project, record.project);
  yield* onDisk(() => removeTree(record.path));
  yield* unregister(git, record);
  if (record.cutAt !== null) {
    yield* deleteBranch(git, record.branch, record.cutAt);
  }
  yield* registry.forget(record.id);
  yield* Effect.ignore(onDisk(() => rmdir(dirname(record.path))));
});

/** Whoever waited behind a fetch has had its answer by then, or merely fetches again. */
const SHARED_BASE_MILLISECONDS = 60_000;

export function makeCreate() {
  /** Those that waited behind a fetch share its answer, so ten at once fetch, or time out, once. */
  const lastBases = new Map<string, { readonly fresh: FreshBase; readonly at: number }>();

  const sharedBase = Effect.fnUntraced(function* (
    git: GitIn,
    remote: string | null,
    branch: string,
    askedAt: number,
  ) {
    const key = JSON.stringify([git.repository.main, remote, branch]);
    const last = lastBases.get(key);
    if (last !== undefined && last.at > askedAt) {
      return last.fresh;
    }
    const fresh = yield* freshBase(git, remote, branch);
    const at = performance.now();
    for (const [stale] of [...lastBases].filter(([, known]) => at - known.at > SHARED_BASE_MILLISECONDS)) {
      lastBases.delete(stale);
    }
    lastBases.set(key, { fresh, at });
    return fresh;
  });

  return Effect.fnUntraced(function* (request: NewWorkspace) {
    const askedAt = performance.now();
    const registry = yield* Registry;
    const { source, caller, folder } = request;
    const repository = yield* (yield* Git).find(folder);
    if (repository === undefined) {
      return yield* refusal(
        `${oneLine(folder)} is in no git repository. Go to one, or name a project with --project.`,
      );
    }

    const project = repository.main;
    const git = yield* gitIn(project, project, caller);
    const settings = yield* settingsIn(project);
    const pull =
      source.kind === "pullRequest" ? yield* viewPullRequest(project, source.number, caller) : undefined;
    const prepare = Effect.gen(function* () {
      const planned = yield* plan({
        git,
        request,
        settings,
        pull,
        freshBase: (remote, branch) => sharedBase(git, remote, branch, askedAt),
      });
      return { planned, record: yield* registry.inTurn(PLACES, reserve(project, planned, request)) };
    });
    const { planned, record } = yield* registry.inTurn(`plan ${project}`, prepare);

    const build = Effect.gen(function* () {
      yield* checkOut(git, record, planned);
      if (source.kind === "files") {
        yield* git.text(["-C", record.path, "read-tree", "-u", "--reset", source.files]);
        yield* git.text(["-C", record.path, "reset", "--quiet"]);
      }
      const { copied, notices } = yield* furnish(record, caller);
      // A branch whose own file is broken is worth having, if only to mend that.
      const warnings = yield* Effect.match(request.trust ? trustSettings(record) : shownSettings(record), {
        onSuccess: (shown) => shown.warnings.map((warning) => `${shown.file}: ${warning}`),
        onFailure: ({ message }) => [message],
      });
      yield* (yield* Projects).see(repository);
      return yield* registry.change(record.id, {
        phase: "live",
        copied,
        notices: [...record.notices, ...notices, ...warnings],
      });
    });
    return yield* registry.inTurn(
      record.id,
      Effect.onError(build, () => Effect.catch(undoCreation(record), Effect.logWarning)),
    );
  });
}
