/** A discard's checkpoint has the files. Its parent has what was staged of them, on top of HEAD. */
import * as Effect from "effect/Effect";
import { CheckpointFailed } from "../../services/Checkpoints.ts";
import { Git, type Repository } from "../../services/Git.ts";
import { holdsSecrets } from "../../src/domain/checkpoint/secrets.ts";
import { SNAPSHOT_AUTHOR } from "../../src/domain/project/snapshotAuthor.ts";
import { indexInfo, parseStaged } from "../../src/domain/project/stagedEntries.ts";
import { capture, committedTree } from "./capture.ts";
import { putBack } from "./putBack.ts";
import { keep } from "./records.ts";

const NO_UNDO =
  "No checkpoint holds a .env file, so that could not be undone. Use `git restore` if you are sure.";

/** Fails while another git keeps the index, before there is a checkpoint or a changed file to take back. */
export const requireIndex = Effect.fnUntraced(function* (repository: Repository) {
  yield* (yield* Git).text(repository, ["update-index", "--force-write-index"], { waitsForIndex: true });
});

/** Stages the newer side of a raw diff. */
const stage = Effect.fnUntraced(function* (
  repository: Repository,
  diff: ReadonlyArray<string>,
  index?: string,
) {
  const git = yield* Git;
  const entries = parseStaged(yield* git.text(repository, diff, { encoding: "latin1" }));
  if (entries.length > 0) {
    const stdin = indexInfo(entries.map(({ staged }) => staged));
    yield* git.text(repository, ["update-index", "-z", "--index-info"], {
      index,
      stdin,
      encoding: "latin1",
      waitsForIndex: true,
    });
  }
});

const commitStaged = Effect.fnUntraced(function* (
  repository: Repository,
  head: string | null,
  paths: ReadonlyArray<string>,
) {
  const git = yield* Git;
  const committed = yield* committedTree(repository, head);
  const index = yield* git.temporaryIndex(repository, "empty");
  yield* git.text(repository, ["read-tree", committed], { index });
  const diff = ["--literal-pathspecs", "diff-index", "--cached", "-z", "--raw", "--ita-invisible-in-index"];
  yield* stage(repository, [...diff, committed, "--", ...paths], index);

  const tree = yield* git.text(repository, ["write-tree"], { index });
  const parents = head === null ? [] : ["-p", head];
  return yield* git.text(repository, ["commit-tree", "--no-gpg-sign", "-m", "Staged", ...parents, tree], {
    variables: SNAPSHOT_AUTHOR,
  });
}, Effect.scoped);

export const discard = Effect.fnUntraced(function* (repository: Repository, paths: ReadonlyArray<string>) {
  if (paths.some(holdsSecrets)) {
    return yield* new CheckpointFailed({ message: NO_UNDO });
  }
  yield* requireIndex(repository);
  const git = yield* Git;
  const head =
    (yield* git.run(repository, ["rev-parse", "--quiet", "--verify", "HEAD"])).stdout.trim() || null;
  const { commit } = yield* capture(repository, yield* commitStaged(repository, head, paths));
  const label = `Before discarding ${paths.at(-1)}`;
  const checkpoint = yield* keep(repository, commit, { kind: "discard", label, paths });

  const committed = yield* committedTree(repository, head);
  // The index comes first: it may have been locked since, and then no file should have changed.
  yield* git.text(repository, ["--literal-pathspecs", "reset", "--quiet", committed, "--", ...paths], {
    waitsForIndex: true,
  });
  yield* putBack(repository, commit, committed, paths);
  return checkpoint;
});

export const stageAsBeforeDiscard = Effect.fnUntraced(function* (repository: Repository, commit: string) {
  yield* stage(repository, ["diff-tree", "-r", "-z", "--raw", "--root", "--no-commit-id", `${commit}^`]);
  yield* (yield* Git).run(repository, ["update-index", "-q", "--refresh"]);
});
