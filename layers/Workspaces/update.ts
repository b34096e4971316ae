import { readFile } from "node:fs/promises";
import * as Effect from "effect/Effect";
import { GitFailed } from "../../services/Git.ts";
import { Sessions } from "../../services/Sessions.ts";
import type { UpdateResult } from "../../services/Workspaces.ts";
import type { Caller } from "../../src/domain/commands/caller.ts";
import { explainGitFailure } from "../../src/domain/project/gitFailure.ts";
import type { StagedEntry } from "../../src/domain/project/stagedEntries.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { someOf } from "../../src/domain/workspace/names.ts";
import type { WorkspaceRecord } from "../../src/domain/workspace/record.ts";
import { baseName, isInside } from "../../src/domain/workspace/workspace.ts";
import { findBase } from "./base.ts";
import { refusal } from "./disk.ts";
import { checkNothingInTheWay } from "./inTheWay.ts";
import { Registry } from "./Registry.ts";
import { distance, type GitIn, gitIn, stoppedIn } from "./repository.ts";
import { stage, stagedIn, stagedInStash } from "./staged.ts";

/** Uncommitted edits are set aside for the update, which is safe only if they are sure to go back on. */
const checkEdits = Effect.fnUntraced(function* (
  git: GitIn,
  record: WorkspaceRecord,
  commit: string,
  caller: Caller,
) {
  const cards = (yield* (yield* Sessions).list).map((session) => session.card());
  const busy = cards.find(
    ({ id, agent, cwd, status }) =>
      id !== caller.session && agent !== null && status.state === "working" && isInside(cwd, record.path),
  );
  if (busy !== undefined) {
    return yield* refusal(
      `The agent in "${busy.name}" is at work on these files. Update when its turn is over.`,
    );
  }

  const changed = (range: string) => git.names(["diff", "-z", "--name-only", "--no-renames", range, "--"]);
  const incoming = new Set(yield* changed(`HEAD...${commit}`));
  const edited = new Set([...(yield* changed("HEAD")), ...(yield* changed("--cached"))]);
  const overlap = [...edited].filter((file) => incoming.has(file));
  if (overlap.length > 0) {
    return yield* refusal(
      `${baseName(record.base)} changes ${oneLine(someOf(overlap))}, where you have uncommitted edits. Commit them, then update.`,
    );
  }
});

/** Git puts edits back unstaged, and drops a staged version that the file has since moved on from. */
function stageAgain(git: GitIn, entries: ReadonlyArray<StagedEntry>) {
  const staged = entries.map((entry) => entry.staged);
  return Effect.andThen(stage(git, staged), git.run(["update-index", "-q", "--refresh"]));
}

/** The commit in which git has set the uncommitted edits aside, while a merge or a rebase is stopped. */
const findAutostash = Effect.fnUntraced(function* (git: GitIn) {
  const file = yield* git.text([
    "rev-parse",
    "--path-format=absolute",
    "--git-path",
    "rebase-merge/autostash",
  ]);
  const ofRebase = yield* Effect.promise(() => readFile(file, "utf8").catch(() => undefined));
  return yield* git.commitOf(ofRebase?.trim() ?? "MERGE_AUTOSTASH");
});

const abort = Effect.fnUntraced(function* (git: GitIn, method: "merge" | "rebase") {
  const stash = yield* findAutostash(git);
  const staged = stash === undefined ? [] : yield* stagedInStash(git, stash);
  yield* git.text([method, "--abort"]);
  yield* stageAgain(git, staged);
});

export const update = Effect.fnUntraced(function* (
  record: WorkspaceRecord,
  method: "merge" | "rebase" | "abort",
  caller: Caller,
) {
  const git = yield* gitIn(
    record.path,
    record.project,
    caller,
    record.fork === null ? "user" : "userWithoutHooks",
  );
  const stopped = yield* stoppedIn(git);
  if (method === "abort") {
    yield* stopped
      ? abort(git, stopped.method)
      : refusal("No merge or rebase is under way there, so there is nothing to abort.");
    return { outcome: "aborted", files: [], notices: [] } satisfies UpdateResult;
  }
  if (stopped !== null) {
    return {
      outcome: "conflicts",
      files: stopped.files,
      notices: [`A ${stopped.method} was under way already.`],
    } satisfies UpdateResult;
  }

  const { base, commit, trouble } = yield* findBase(git, record.remote, record.base.branch);
  yield* (yield* Registry).change(record.id, { base });
  const notices = trouble === undefined ? [] : [trouble];
  if ((yield* distance(git, "HEAD", commit)).behind === 0) {
    return { outcome: "current", files: [], notices } satisfies UpdateResult;
  }

  yield* checkEdits(git, record, commit, caller);
  yield* checkNothingInTheWay(git, method, { name: baseName(base), commit });
  const words =
    method === "merge"
      ? ["merge", "--ff", "--no-edit", "--no-overwrite-ignore", "-m", `Merge ${baseName(base)}`]
      : ["rebase"];
  const staged = yield* stagedIn(git, "HEAD");
  const { code, stdout, stderr } = yield* git.run([...words, "--autostash", commit]);
  const after = yield* stoppedIn(git);
  if (after !== null && after.files.length > 0) {
    if ((yield* findAutostash(git)) !== undefined) {
      notices.push(`Your uncommitted edits are set aside, and come back when the ${after.method} ends.`);
    }
    return { outcome: "conflicts", files: after.files, notices } satisfies UpdateResult;
  }
  if (code !== 0) {
    // A hook or a signature stopped it, and there is nothing to resolve.
    yield* after ? git.run([after.method, "--abort"]) : Effect.void;
    yield* Effect.ignore(stageAgain(git, staged));
    return yield* new GitFailed({ message: explainGitFailure(stderr || stdout) });
  }
  const stashed = /autostash resulted in conflicts/i.test(stdout + stderr)
    ? ["Your uncommitted edits did not go back on cleanly. They are also in `git stash list`."]
    : [];
  yield* stashed.length === 0 ? stageAgain(git, staged) : Effect.void;
  return { outcome: "updated", files: [], notices: [...notices, ...stashed] } satisfies UpdateResult;
});
