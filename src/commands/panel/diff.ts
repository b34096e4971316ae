import * as Effect from "effect/Effect";
import * as Path from "effect/Path";
import { Git } from "../../../services/Git.ts";
import { badUsage, failed } from "../../domain/commands/CommandError.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import type { CommandInput } from "../../domain/commands/table.ts";
import type { Draft } from "../../domain/panel/draft.ts";
import { oneLine } from "../../domain/text/oneLine.ts";
import { resolveTypedPath } from "../resolveTypedPath.ts";

const TITLE_CHARACTERS = 120;

/** The changes in the repository that holds the first path, or else the caller's folder. */
export const draftDiff = Effect.fnUntraced(function* (input: CommandInput<"panel diff">, caller: Caller) {
  const git = yield* Git;
  const path = yield* Path.Path;
  const typed = input.paths ?? [];
  const against = input.against?.trim() || undefined;
  if (against !== undefined && /^-|\p{Cc}/u.test(against)) {
    return yield* badUsage(`"${oneLine(against, 60)}" is no commit. Name a branch, a tag or a hash.`);
  }

  const paths = yield* Effect.forEach(typed, (each) => resolveTypedPath(each, caller));
  const folder = yield* resolveTypedPath(undefined, caller);
  let repository = yield* git.find(paths[0] ?? folder);
  // A file is not a folder to look from, and a deleted one is not there at all.
  if (paths[0] !== undefined) {
    repository ??= (yield* git.find(path.dirname(paths[0]))) ?? (yield* git.find(folder));
  }
  if (repository === undefined) {
    return yield* failed(`${oneLine(paths[0] ?? folder)} is in no git repository. Name a path in one.`);
  }

  const { text, leftOut } = yield* git.diff(repository, { against, paths });
  const where = typed.length === 0 ? "" : ` in ${typed.join(", ")}`;
  const subject = `${where} since ${against ?? "the last commit"}`;
  if (text === "") {
    return yield* failed(
      `Nothing has changed${oneLine(subject, 200).replace(/^/, " ")}. Name another commit or path.`,
    );
  }

  const title = oneLine(`Changes${subject}`, TITLE_CHARACTERS);
  const advice = leftOut === null ? [] : [`${leftOut} Name fewer paths to see the rest.`];
  return { content: text, format: "diff", title, language: "", advice } satisfies Draft;
});
