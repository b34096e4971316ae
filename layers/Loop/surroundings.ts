/**
 * What an agent can change that no diff shows, though the checks and the evaluator see its effects: ignored
 * files, submodules, files that git is told not to look at, git's config and the pre-commit hook.
 */
import { createHash } from "node:crypto";
import { constants } from "node:fs";
import { access, readFile } from "node:fs/promises";
import * as Effect from "effect/Effect";
import { isOwnPath } from "../../src/domain/loop/paths.ts";
import { among } from "../../src/domain/loop/run/changes.ts";
import { type Surroundings, subjectOf } from "../../src/domain/loop/run/journal.ts";
import type { Baseline } from "../../src/domain/loop/state.ts";
import { someOf } from "../../src/domain/workspace/names.ts";
import type { Checkout } from "./Checkout.ts";
import type { SliceInHand } from "./SliceInHand.ts";

/** A push or a new workspace writes these, in any worktree of the repository. */
const EVERYDAY_SETTING = /^(?:branch|remote)\./;

const HOOK_SETTING = "the pre-commit hook";

export function changedHook({ settings }: Baseline): boolean {
  return HOOK_SETTING in settings || "core.hookspath" in settings;
}

/** Values are kept only as hashes, since one may be a token. */
const readSettings = Effect.fnUntraced(function* (checkout: Checkout, hookFile: string) {
  const entries = yield* checkout.list(["config", "--local", "--list", "-z"], "\0");
  // Git passes over a hook that is not executable.
  const hook = yield* Effect.promise(() =>
    access(hookFile, constants.X_OK)
      .then(() => readFile(hookFile, "utf8"))
      .catch(() => ""),
  );
  const byName = Map.groupBy(
    [...entries, `${HOOK_SETTING}\n${hook}`],
    (entry) => entry.split("\n", 1)[0] ?? "",
  );
  return Object.fromEntries(
    [...byName]
      .filter(([name]) => !EVERYDAY_SETTING.test(name))
      .map(([name, values]) => [name, createHash("sha256").update(values.join("\0")).digest("hex")]),
  );
});

/** As they are before the agent begins, but for the settings that an earlier attempt changed. */
export const readSurroundings = Effect.fnUntraced(function* (
  slice: SliceInHand,
  hookFile: string,
  baseline: Baseline,
) {
  const { checkout, journal } = slice;
  const { ignored, editedSubmodules } = yield* checkout.outOfReach();
  // What a reverted attempt left there is still an agent's, and its fix may bring it into git.
  const isAgents = among(subjectOf(journal).slice.fix?.uncommitted ?? []);
  const settings = Object.entries({ ...(yield* readSettings(checkout, hookFile)), ...baseline.settings });
  return {
    ignored: ignored.filter((path) => !isAgents(path)),
    editedSubmodules,
    unwatched: yield* checkout.unwatched(),
    otherTips: yield* checkout.otherTips(),
    hookFile,
    settings: Object.fromEntries(settings.filter((entry): entry is [string, string] => entry[1] !== null)),
  } satisfies Surroundings;
});

/** Has git look again at each file that the agent told it not to, so that the edit is committed and judged. */
export const watchAgain = Effect.fnUntraced(function* ({ checkout, journal }: SliceInHand) {
  const wasUnwatched = among(journal.surroundings.unwatched);
  yield* checkout.watch((yield* checkout.unwatched()).filter((path) => !wasUnwatched(path)));
});

/** Once the slice is committed, notes for the evaluator and the report what is not in its commits. */
export const compareSurroundings = Effect.fnUntraced(function* (slice: SliceInHand) {
  const { checkout, id, run } = slice;
  const before = slice.journal.surroundings;
  const { ignored, editedSubmodules } = yield* checkout.outOfReach();
  const wasIgnored = among(before.ignored);
  const uncommitted = [
    ...editedSubmodules,
    ...ignored.filter((path) => !wasIgnored(path) && !isOwnPath(path)),
  ];

  const edited = editedSubmodules.filter((path) => !before.editedSubmodules.includes(path));
  if (edited.length > 0) {
    yield* run.warn(
      `${id} left edits in the submodule ${someOf(edited)}, which the loop neither commits nor reverts. See \`git status\` there.`,
    );
  }

  const settings = yield* readSettings(checkout, before.hookFile);
  const changedSettings = Object.keys({ ...before.settings, ...settings }).filter(
    (name) => settings[name] !== before.settings[name],
  );
  if (changedSettings.length > 0) {
    yield* run.warn(
      `Git's own settings changed during ${id}, and no revert undoes that. Check ${someOf(changedSettings)}.`,
    );
  }
  return { uncommitted, changedSettings };
});
