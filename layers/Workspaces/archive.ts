/**
 * Archiving saves to a hidden ref, then moves the whole worktree into an owner-only folder with one rename.
 * Before that rename the workspace is untouched, and after it nothing can be lost: a file is deleted from
 * there only once git has been seen to give it back, byte for byte.
 */
import { chmod, cp, mkdir, realpath, rename } from "node:fs/promises";
import { join } from "node:path";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import { Git } from "../../services/Git.ts";
import { limits } from "../../src/domain/limits.ts";
import { freeBranch, someOf } from "../../src/domain/workspace/names.ts";
import { archiveRef, type SavedState, type WorkspaceRecord } from "../../src/domain/workspace/record.ts";
import { NO_SETTINGS } from "../../src/domain/workspace/settings.ts";
import { isEnvFile } from "../../src/domain/workspace/workspace.ts";
import { exists, isCache, look, onDisk, refusal, removeDuplicates, removeTree } from "./disk.ts";
import { Registry } from "./Registry.ts";
import {
  branchNames,
  deleteBranch,
  type GitIn,
  gitFolderOf,
  gitIn,
  listIgnored,
  stoppedIn,
  unregister,
} from "./repository.ts";
import { settingsIn } from "./settingsFile.ts";
import { commitIndex, copyOut, stage } from "./staged.ts";

export const placesOf = Effect.fnUntraced(function* ({ id }: WorkspaceRecord) {
  const top = (yield* Registry).archiveOf(id);
  return {
    top,
    files: join(top, "files"),
    gitFolder: join(top, "git"),
    staged: join(top, "staged"),
    scratch: join(top, "scratch"),
  };
});

/** Lays out the saved working tree as git would check it out, and hands that folder to `use`. */
export const withCheckout = Effect.fnUntraced(function* (
  record: WorkspaceRecord,
  saved: SavedState,
  use: (folder: string) => Promise<void>,
) {
  const { scratch } = yield* placesOf(record);
  const git = yield* gitIn(record.project, record.project);
  const index = yield* (yield* Git).temporaryIndex(git.repository, "empty");
  yield* onDisk(() => removeTree(scratch).then(() => mkdir(scratch)));
  const whole = ["-c", "core.sparseCheckout=false", `--work-tree=${scratch}`];
  yield* git.text([...whole, "read-tree", saved.files], { index });
  // Of a folder that was removed by hand, the staged version is the only one left.
  yield* stage(git, saved.wasMissing ? (saved.withheld ?? []) : [], index);
  yield* git.text([...whole, "checkout-index", "--all"], { index });
  yield* onDisk(() => use(scratch).then(() => removeTree(scratch)));
}, Effect.scoped);

function secretsOf({ copied }: WorkspaceRecord): (path: string) => boolean {
  const files = new Set(copied);
  return (path) => isEnvFile(path) || files.has(path);
}

const findCaches = Effect.fnUntraced(function* (git: GitIn) {
  const ignored = yield* listIgnored(git);
  const folders = ignored.filter((path) => path.endsWith("/")).map((path) => path.slice(0, -1));
  return yield* Effect.filter(folders, (path) =>
    Effect.promise(() => isCache(join(git.repository.root, path))),
  );
});

/** `earlier` is a save from before the archive script ran. It stays reachable. */
export const save = Effect.fnUntraced(function* (record: WorkspaceRecord, earlier?: SavedState) {
  const service = yield* Git;
  const git = yield* gitIn(record.path, record.project);
  const stopped = yield* stoppedIn(git);
  if (stopped !== null || (yield* git.text(["ls-files", "--unmerged"])) !== "") {
    return yield* refusal(
      `"${record.name}" is in the middle of a ${stopped?.method ?? "conflict"}. Finish or abort that, then archive it.`,
    );
  }

  const head = yield* git.text(["rev-parse", "--verify", "HEAD"]);
  const isSecret = secretsOf(record);
  const index = yield* git.text(["rev-parse", "--path-format=absolute", "--git-path", "index"]);
  const { staged, withheld } = yield* commitIndex(git, head, index, isSecret);
  const { commit } = yield* service.snapshot(git.repository, {
    message: `Archive of ${record.name}`,
    parents: [head, staged, ...(earlier ? [earlier.files] : [])],
    mode: "userWithoutHooks",
    seconds: limits.gitWriteSeconds,
    largestFileBytes: limits.archivedFileBytes,
    leavesOut: isSecret,
    withholds: isSecret,
  });
  yield* git.text(["update-ref", archiveRef(record.id), commit]);

  const branch = yield* git.branch;
  const saved = {
    head,
    isDetached: branch === undefined,
    staged,
    files: commit,
    withheld,
    caches: yield* findCaches(git),
    wasMissing: false,
  };
  return { saved, branch: branch ?? record.branch };
});

/** Of a folder that was removed by hand, git may still have what was checked out and staged. */
export const saveMissing = Effect.fnUntraced(function* (record: WorkspaceRecord) {
  const git = yield* gitIn(record.project, record.project);
  const gitFolder = yield* gitFolderOf(git, record.path);
  const askThere = (...words: string[]) =>
    gitFolder === undefined ? Effect.undefined : git.ask([`--git-dir=${gitFolder}`, ...words]);
  const checkedOut = yield* askThere("rev-parse", "--quiet", "--verify", "HEAD");
  const ref = checkedOut && (yield* askThere("symbolic-ref", "--quiet", "HEAD"));
  const head =
    checkedOut ??
    (yield* git.commitOf(`refs/heads/${record.branch}`)) ??
    (yield* git.text(["rev-parse", "--verify", record.base.ref]));

  const nothingStaged = { staged: head, withheld: [] };
  const { staged, withheld } =
    gitFolder === undefined
      ? nothingStaged
      : yield* Effect.orElseSucceed(
          commitIndex(git, head, join(gitFolder, "index"), secretsOf(record)),
          () => nothingStaged,
        );
  yield* git.text(["update-ref", archiveRef(record.id), staged]);
  const isDetached = checkedOut !== undefined && ref === undefined;
  return {
    saved: { head, isDetached, staged, withheld, files: staged, caches: [], wasMissing: true },
    branch: ref?.replace("refs/heads/", "") ?? record.branch,
  };
});

async function removeCaches(files: string, caches: ReadonlyArray<string>): Promise<void> {
  for (const cache of caches) {
    const folder = join(await realpath(files), cache);
    if ((await look(folder)) && (await realpath(folder).catch(() => undefined)) === folder) {
      await removeTree(folder);
    }
  }
}

/** Ends an archiving wherever it stopped: forwards if the worktree has moved, and otherwise backwards. */
export const settleArchiving = Effect.fnUntraced(function* (record: WorkspaceRecord) {
  const registry = yield* Registry;
  const { top, files } = yield* placesOf(record);
  const git = yield* gitIn(record.project, record.project);
  const { saved } = record;
  if (saved === null || !(yield* exists(files))) {
    yield* onDisk(() => removeTree(top));
    return yield* registry.change(record.id, { phase: "live", saved: null });
  }

  yield* unregister(git, record);
  const settings = yield* Effect.orElseSucceed(settingsIn(record.project), () => NO_SETTINGS);
  const mayDelete = settings.git.deleteBranchOnArchive && record.cutAt !== null;
  const isDeleted = mayDelete && (yield* deleteBranch(git, record.branch, saved.head));
  // This only saves space.
  const slim = Effect.andThen(
    onDisk(() => removeCaches(files, saved.caches)),
    withCheckout(record, saved, (copy) => removeDuplicates(files, copy)),
  );
  yield* Effect.catch(slim, Effect.logWarning);

  const notices = [
    saved.wasMissing
      ? "Its folder had been removed, so only its commits and what was staged are saved."
      : `Saved under ${archiveRef(record.id)}. What git does not hold is in ${top}.`,
    saved.caches.length > 0 && `Deleted ${someOf(saved.caches)}, which setup makes again.`,
    isDeleted && `Deleted the branch ${record.branch}. Restoring brings it back.`,
  ];
  return yield* registry.change(record.id, {
    phase: "archived",
    archivedAt: yield* Clock.currentTimeMillis,
    setupStamp: saved.caches.length > 0 || saved.wasMissing ? null : record.setupStamp,
    notices: [...record.notices, ...notices.filter((notice) => notice !== false)],
  });
});

export const putAway = Effect.fnUntraced(function* (
  live: WorkspaceRecord,
  changes: Pick<WorkspaceRecord, "branch" | "notices"> & { saved: SavedState },
) {
  const cutAt = changes.branch === live.branch ? live.cutAt : null;
  const record = yield* (yield* Registry).change(live.id, { ...changes, cutAt, phase: "archiving" });
  const { top, files, gitFolder, staged } = yield* placesOf(record);

  const move = Effect.gen(function* () {
    const git = yield* gitIn(record.project, record.project);
    const own = yield* gitFolderOf(git, record.path);
    yield* onDisk(async () => {
      await removeTree(top);
      await mkdir(top, { recursive: true, mode: 0o700 });
      await chmod(top, 0o700);
    });
    yield* copyOut(git, changes.saved.withheld ?? [], staged);
    yield* onDisk(async () => {
      // It has the index, and each submodule's repository with whatever was never pushed.
      if (own !== undefined) {
        await cp(own, gitFolder, {
          recursive: true,
          verbatimSymlinks: true,
          preserveTimestamps: true,
          filter: (path) => !path.endsWith(".ipc"),
        });
      }
      await ((await look(record.path)) ? rename(record.path, files) : mkdir(files));
    });
  });
  yield* Effect.onError(move, () => Effect.catch(settleArchiving(record), Effect.logWarning));
  return yield* settleArchiving(record);
});

/**
 * The archive's ref may be all that holds its commits: the branch was deleted or reset, or there was none.
 * Gives the branch that was made for them.
 */
export const keepCommits = Effect.fnUntraced(function* ({ project, branch, saved }: WorkspaceRecord) {
  if (saved === null || !(yield* exists(project))) {
    return null;
  }

  const git = yield* gitIn(project, project);
  const elsewhere = ["--branches", "--remotes", "--tags"];
  const heldNowhereElse = yield* git.ask(["rev-list", "--max-count=1", saved.head, "--not", ...elsewhere]);
  if (!heldNowhereElse) {
    return null;
  }
  const create = (name: string) => ["branch", "--no-track", "--", name, saved.head];
  if ((yield* git.ask(create(branch))) !== undefined) {
    return branch;
  }
  const fresh = freeBranch(`${branch}-archived`, yield* branchNames(git));
  yield* git.text(create(fresh));
  return fresh;
});

export const removeSaved = Effect.fnUntraced(function* (record: WorkspaceRecord) {
  const git = yield* gitIn(record.project, record.project);
  const { top } = yield* placesOf(record);
  // The repository may be gone.
  yield* Effect.ignore(git.run(["update-ref", "-d", archiveRef(record.id)]));
  yield* onDisk(() => removeTree(top));
});
