/** A merge or a rebase overwrites an ignored file without a word, and nothing has a copy of it. */
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { foldersOf, someOf } from "../../src/domain/workspace/names.ts";
import { look, refusal } from "./disk.ts";
import type { GitIn } from "./repository.ts";

const ADDED = ["-z", "--name-only", "--no-renames", "--diff-filter=A"];

/** The untracked files and folders, ignored or not, that writing these files would replace. */
const untrackedAt = Effect.fnUntraced(function* (git: GitIn, files: ReadonlyArray<string>) {
  const entries = yield* git.names(["ls-files", "-z", "--others", "--directory", "--no-empty-directory"]);
  const untracked = new Set(entries.map((entry) => entry.replace(/\/$/, "")));
  const holdingUntracked = new Set([...untracked].flatMap(foldersOf));

  async function obstacleTo(file: string): Promise<string | undefined> {
    const places = [...foldersOf(file), file];
    const first = places.findIndex((place) => untracked.has(place));
    for (const place of first === -1 ? [] : places.slice(first)) {
      const info = await look(join(git.repository.root, place));
      if (info !== undefined && (place === file || !info.isDirectory())) {
        return place;
      }
    }
    return holdingUntracked.has(file) ? file : undefined;
  }

  const obstacles = yield* Effect.promise(() => Promise.all(files.map(obstacleTo)));
  return [...new Set(obstacles.filter((place) => place !== undefined))];
});

export const checkNothingInTheWay = Effect.fnUntraced(function* (
  git: GitIn,
  method: "merge" | "rebase",
  base: { readonly name: string; readonly commit: string },
) {
  // Git's autostash overwrites such a file if it is ignored, and otherwise leaves a rebase that cannot be aborted.
  const removed = ["diff", "--cached", "-z", "--name-only", "--no-renames", "--diff-filter=D", "--"];
  const stillThere = yield* untrackedAt(git, yield* git.names(removed));
  if (stillThere.length > 0) {
    return yield* refusal(
      `The removal of ${oneLine(someOf(stillThere))} is staged, and git cannot set that aside while it is on disk. Commit the removal, then update.`,
    );
  }

  // A rebase checks out the whole of the base first, and a merge brings only what the base changed.
  const range = method === "rebase" ? `HEAD..${base.commit}` : `HEAD...${base.commit}`;
  const ofBase = yield* untrackedAt(git, yield* git.names(["diff", ...ADDED, range, "--"]));
  if (ofBase.length > 0) {
    return yield* refusal(
      `${base.name} would overwrite ${oneLine(someOf(ofBase))}, which git does not track here. Move that away, then update.`,
    );
  }

  if (method === "rebase") {
    // Such as a `.env` that was committed by mistake, and taken out again with `git rm --cached`.
    const log = ["log", "--no-show-signature", "--format=", ...ADDED, `${base.commit}..HEAD`, "--"];
    const replayed = yield* untrackedAt(git, yield* git.names(log));
    if (replayed.length > 0) {
      return yield* refusal(
        `A commit of this branch adds ${oneLine(someOf(replayed))}, which git no longer tracks, so a rebase would delete it. Merge instead, or move that away first.`,
      );
    }
  }
});
