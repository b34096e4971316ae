/** Restoring makes the archive's folder whole again, then moves it back with one rename. */
import { cp, mkdir, readdir, readFile, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import * as Effect from "effect/Effect";
import type { Caller } from "../../src/domain/commands/caller.ts";
import { freeBranch } from "../../src/domain/workspace/names.ts";
import type { SavedState, WorkspaceRecord } from "../../src/domain/workspace/record.ts";
import { placesOf, removeSaved, withCheckout } from "./archive.ts";
import { PLACES } from "./create.ts";
import { exists, fillFrom, look, onDisk, refusal } from "./disk.ts";
import { freePort, furnish } from "./furnish.ts";
import { Registry } from "./Registry.ts";
import { branchNames, checkoutOf, type GitIn, gitFolderOf, gitIn, unregister } from "./repository.ts";
import { copyIn, stage } from "./staged.ts";

/** The rest of git's folder for a worktree says where it is and what it has checked out, and is made anew. */
const CARRIED_OVER = /^(?:index|sharedindex\..*|modules|info|config\.worktree)$/;

/** What a cherry-pick, a revert, a squash or a bisection needs to go on. */
const UNDER_WAY = /^(?:CHERRY_PICK_HEAD|REVERT_HEAD|(?:MERGE|SQUASH)_MSG|sequencer|BISECT_.*|refs)$/;

/** The saved files belong on the saved commit. On any other they would look like undoing someone's work. */
const chooseBranch = Effect.fnUntraced(function* (
  git: GitIn,
  { branch }: WorkspaceRecord,
  saved: SavedState,
) {
  if (saved.isDetached) {
    return { branch, words: ["--detach"], target: saved.head, notices: [] };
  }
  const tip = yield* git.commitOf(`refs/heads/${branch}`);
  const elsewhere = yield* checkoutOf(git, branch);
  if (tip === undefined) {
    return { branch, words: ["--no-track", "-b", branch], target: saved.head, notices: [] };
  }
  if (tip === saved.head && elsewhere === undefined) {
    return { branch, words: [], target: branch, notices: [] };
  }
  const fresh = freeBranch(`${branch}-restored`, yield* branchNames(git));
  const cause = elsewhere === undefined ? "has moved since" : `is checked out at ${elsewhere}`;
  return {
    branch: fresh,
    words: ["--no-track", "-b", fresh],
    target: saved.head,
    notices: [`${branch} ${cause}, so the workspace is now on ${fresh}.`],
  };
});

/** Another worktree may have taken the name of git's folder, which each submodule's `.git` file leads into. */
async function repointSubmodules(folder: string, finalFolder: string, gitFolder: string): Promise<void> {
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && entry.name !== ".git") {
      await repointSubmodules(path, join(finalFolder, entry.name), gitFolder);
    } else if (entry.isFile() && entry.name === ".git") {
      const pointer = await readFile(path, "utf8");
      const moved = pointer.replace(/(?<=\/worktrees\/)[^/]+(?=\/modules\/)/, () => basename(gitFolder));
      if (
        moved !== pointer &&
        resolve(finalFolder, moved.replace(/^gitdir:/, "").trim()).startsWith(gitFolder)
      ) {
        await writeFile(path, moved);
      }
    }
  }
}

/** Ends a restoring wherever it stopped: forwards if the folder has moved back, and otherwise backwards. */
export const settleRestoring = Effect.fnUntraced(function* (record: WorkspaceRecord) {
  const registry = yield* Registry;
  if (yield* exists((yield* placesOf(record)).files)) {
    yield* Effect.ignore(
      onDisk(() => rm(join(record.path, ".git"), { force: true }).then(() => rmdir(record.path))),
    );
    yield* unregister(yield* gitIn(record.project, record.project), record);
    return yield* registry.change(record.id, { phase: "archived" });
  }

  const git = yield* gitIn(record.path, record.project);
  yield* git.run(["update-index", "-q", "--refresh"]);
  if ((yield* git.ask(["config", "--bool", "core.sparseCheckout"])) === "true") {
    yield* git.run(["sparse-checkout", "reapply"]);
  }
  yield* removeSaved(record);
  return yield* registry.change(record.id, { phase: "live", archivedAt: null, saved: null });
});

export const bringBack = Effect.fnUntraced(function* (
  archived: WorkspaceRecord,
  saved: SavedState,
  caller: Caller,
) {
  const registry = yield* Registry;
  const { id, path, project } = archived;
  const places = yield* placesOf(archived);
  const git = yield* gitIn(project, project, caller);
  if (!(yield* exists(project)) || (yield* git.commitOf(saved.files)) === undefined) {
    return yield* refusal(
      `The repository at ${project} no longer has what was saved. Put it back; the other files are in ${places.files}.`,
    );
  }
  if ((yield* onDisk(() => readdir(path).catch(() => []))).length > 0) {
    return yield* refusal(`Something else is at ${path}. Move it away, then restore again.`);
  }

  const lacksFiles = saved.wasMissing || !(yield* exists(places.files));
  yield* onDisk(() =>
    mkdir(places.top, { recursive: true, mode: 0o700 }).then(() => mkdir(places.files, { recursive: true })),
  );
  const { branch, words, target, notices } = yield* chooseBranch(git, archived, saved);
  const reserve = Effect.flatMap(freePort(archived), (port) => {
    const moved = port === archived.port ? [] : [`Port ${archived.port} is taken, so it now has ${port}.`];
    return registry.change(id, { phase: "restoring", port, notices: [...notices, ...moved] });
  });
  const record = yield* registry.inTurn(PLACES, reserve);

  const move = Effect.gen(function* () {
    const withheld = yield* copyIn(git, saved.withheld ?? [], places.staged);
    yield* withCheckout(record, { ...saved, withheld }, (copy) => fillFrom(places.files, copy));
    yield* onDisk(() => mkdir(dirname(path), { recursive: true }));
    yield* git.text(["worktree", "add", "--quiet", "--no-checkout", ...words, "--", path, target]);
    yield* registry.change(id, { branch });
    const gitFolder =
      (yield* gitFolderOf(git, path)) ?? (yield* refusal(`Git did not register ${path}. Try again.`));
    yield* git.text(["-C", path, "read-tree", saved.staged]);

    yield* onDisk(async () => {
      const kept = await readdir(places.gitFolder).catch((): string[] => []);
      // What is left of a folder that was removed by hand is not worth an index that may disagree with it.
      for (const name of kept.filter((found) =>
        saved.wasMissing ? found === "modules" : CARRIED_OVER.test(found) || UNDER_WAY.test(found),
      )) {
        await cp(join(places.gitFolder, name), join(gitFolder, name), {
          recursive: true,
          verbatimSymlinks: true,
          preserveTimestamps: true,
        });
      }
    });
    yield* stage(yield* gitIn(path, project), withheld);

    yield* onDisk(async () => {
      if (await look(join(gitFolder, "modules"))) {
        await repointSubmodules(places.files, path, gitFolder);
      }
      await rename(join(path, ".git"), join(places.files, ".git"));
      await rmdir(path);
      await rename(places.files, path);
    });
  });
  yield* Effect.onError(move, () => Effect.catch(settleRestoring(record), Effect.logWarning));

  const live = yield* settleRestoring(record);
  if (!lacksFiles) {
    return live;
  }
  const furnished = yield* furnish(live, caller);
  const lost =
    "Edits that were not staged went with its folder. `ember checkpoint list` there may have them.";
  return yield* registry.change(id, {
    copied: furnished.copied,
    notices: [...live.notices, ...(saved.wasMissing ? [lost] : []), ...furnished.notices],
  });
});
