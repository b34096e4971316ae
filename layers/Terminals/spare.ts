import { statSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Semaphore from "effect/Semaphore";
import * as Stream from "effect/Stream";
import { Config } from "../../services/Config.ts";
import { Home } from "../../services/Home.ts";
import { Panes } from "../../services/Panes.ts";
import type { StartFailure } from "../../services/Terminals.ts";
import { Windows } from "../../services/Windows.ts";
import type { TerminalPane } from "./TerminalPane.ts";

/** A shell that was started before one of these was edited would not have the edit. */
const START_UP_FILES = [
  ...[".profile", ".bash_profile", ".bashrc", ".bash_aliases", ".zshenv", ".zprofile", ".zshrc"],
  ...[".config/zsh/.zshrc", ".config/fish/config.fish", ".config/fish/conf.d"],
  ".config/powershell/Microsoft.PowerShell_profile.ps1",
  "Documents/PowerShell/Microsoft.PowerShell_profile.ps1",
];

function modifiedAt(file: string): number | undefined {
  try {
    return statSync(file).mtimeMs;
  } catch {
    return undefined;
  }
}

/** Keeps one shell ready while a window is open. `take` gives it if it is still fit, and `drop` frees its place. */
export const keepSpare = Effect.fnUntraced(function* (open: Effect.Effect<TerminalPane, StartFailure>) {
  const { userHome } = yield* Home;
  const config = yield* Config;
  const panes = yield* Panes;
  const windows = yield* Windows;
  const scope = yield* Effect.scope;
  const tending = yield* Semaphore.make(1);

  let spare: { readonly member: TerminalPane; readonly recipe: string } | undefined;

  const presentRecipe = Effect.map(config.settings, (settings) => {
    const edits = START_UP_FILES.map((file) => modifiedAt(join(userHome, file)));
    return JSON.stringify([settings.shell, settings.profiles, settings.shellIntegration, edits]);
  });

  const isFit = (recipe: string) => spare?.recipe === recipe && spare.member.pane.facts().exit === null;

  const drop = Effect.suspend(() => {
    const member = spare?.member;
    spare = undefined;
    return member === undefined
      ? Effect.void
      : Effect.andThen(member.close, panes.deleteHistory([member.pane.id]));
  });

  const tend = Effect.gen(function* () {
    const isWanted = (yield* windows.presences).length > 0;
    const recipe = yield* presentRecipe;
    if (isWanted && isFit(recipe)) {
      return;
    }

    yield* drop;
    if (isWanted) {
      // Whoever asks for a session will be told what is wrong.
      const member = yield* Effect.orElseSucceed(open, () => undefined);
      spare = member && { member, recipe };
    }
  }).pipe(tending.withPermit);

  const windowCounts = Stream.changes(Stream.map(windows.changes, (open) => open.length > 0));
  yield* Effect.addFinalizer(() => drop);
  yield* Effect.forkScoped(Stream.runForEach(Stream.merge(windowCounts, config.changes), () => tend));

  const take = Effect.gen(function* () {
    const taken = isFit(yield* presentRecipe) ? spare?.member : undefined;
    if (taken !== undefined) {
      spare = undefined;
    }
    // A shell's start-up would compete with showing the one that was just taken.
    yield* Effect.forkIn(Effect.delay(tend, "150 millis"), scope);
    return taken;
  });
  return { take, drop };
});
