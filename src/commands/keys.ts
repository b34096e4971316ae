import * as Effect from "effect/Effect";
import type * as Result from "effect/Result";
import { Config } from "../../services/Config.ts";
import { badUsage, type CommandError } from "../domain/commands/CommandError.ts";
import { readBoundCommand } from "../domain/keys/boundCommand.ts";
import { chordText, type KeyPlatform, keyPlatformOf } from "../domain/keys/chord.ts";
import { buildKeymap, readBinding, type Shortcut, shortcutOn } from "../domain/keys/keymap.ts";
import { readChord } from "../domain/keys/readChord.ts";
import { bindKey, resetKeys } from "../domain/keys/rebind.ts";
import type { Handlers } from "./handlers.ts";

const ownPlatform = keyPlatformOf(process.platform);

function orBadUsage<Value>(result: Result.Result<Value, string>): Effect.Effect<Value, CommandError> {
  return Effect.mapError(Effect.fromResult(result), badUsage);
}

function toListing(shortcuts: ReadonlyArray<Shortcut>, platform: KeyPlatform) {
  return shortcuts.map(({ chord, line, when }) => ({ key: chordText(chord, platform), command: line, when }));
}

/** Gives the key in its standard spelling, and the other command that it ran until now. */
const bind = Effect.fnUntraced(function* (
  key: string,
  line: string,
  platform: KeyPlatform,
  instead?: string,
) {
  const config = yield* Config;
  const { chord } = yield* orBadUsage(readBinding(key, line, platform));
  const freed = yield* orBadUsage(readChord(instead ?? key, platform, true));
  const name = chordText(chord, platform);
  const was = shortcutOn(buildKeymap(platform, (yield* config.settings).keys), chord)?.line ?? null;

  yield* config.update(({ keys }) => [
    ...bindKey(keys, platform, chord, line),
    ...(chordText(freed, platform) === name ? [] : bindKey(keys, platform, freed, "")),
  ]);
  return { key: name, was: was === line ? null : was };
});

export const keyHandlers: Handlers<Config> = {
  shortcuts: Effect.fnUntraced(function* ({ platform = ownPlatform }) {
    const { keys } = yield* (yield* Config).settings;
    return toListing(buildKeymap(platform, keys), platform);
  }),

  bind: Effect.fnUntraced(function* ({ key, command, instead, platform = ownPlatform }) {
    const { line } = yield* orBadUsage(readBoundCommand(command));
    return { ...(yield* bind(key, line, platform, instead)), command: line };
  }),

  unbind: ({ key, platform = ownPlatform }) => bind(key, "", platform),

  "shortcuts reset": Effect.fnUntraced(function* ({ command, platform = ownPlatform }) {
    const { line } = yield* orBadUsage(readBoundCommand(command));
    const settings = yield* (yield* Config).update(({ keys }) => resetKeys(keys, platform, line));
    const restored = buildKeymap(platform, settings.keys).filter((shortcut) => shortcut.line === line);
    return toListing(restored, platform);
  }),
};
