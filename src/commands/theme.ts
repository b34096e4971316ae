import * as Effect from "effect/Effect";
import type * as FileSystem from "effect/FileSystem";
import * as Path from "effect/Path";
import * as Result from "effect/Result";
import { Config } from "../../services/Config.ts";
import { badUsage, failed } from "../domain/commands/CommandError.ts";
import type { SettingChange } from "../domain/config/changeConfig.ts";
import { Mode } from "../domain/config/settings.ts";
import { limits } from "../domain/limits.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import {
  allThemes,
  describeUnknownTheme,
  findTheme,
  findUserTheme,
  themeKey,
  themesLike,
} from "../domain/theme/catalog.ts";
import { themeFromPalette } from "../domain/theme/fromPalette.ts";
import { importThemes } from "../domain/theme/import/importThemes.ts";
import type { Theme } from "../domain/theme/theme.ts";
import { sideOf, themeFor } from "../domain/theme/themeFor.ts";
import type { Handlers } from "./handlers.ts";
import { readNamedFile } from "./readNamedFile.ts";

function summarise({ name, dark }: Theme): { name: string; dark: boolean } {
  return { name, dark };
}

const readThemeFile = Effect.fnUntraced(function* (file: string) {
  const path = yield* Path.Path;
  const shown = oneLine(file);
  const { text } = yield* readNamedFile(file, {
    purpose: "a theme",
    mostBytes: limits.themeFileBytes,
    ifNotAFile: "Name a Windows Terminal scheme or a Ghostty theme.",
    ifTooLarge: "Copy the scheme into a file of its own.",
  });

  const imported = importThemes(text, path.basename(file));
  if (Result.isFailure(imported)) {
    const { line, message } = imported.failure;
    return yield* failed(`${shown}${line === undefined ? "" : `, line ${line}`}: ${message}`);
  }
  if (imported.success.length > limits.importedThemes) {
    return yield* failed(
      `${shown} is over the limit of ${limits.importedThemes} schemes. Keep those that you use.`,
    );
  }
  // Where a file names two schemes alike, the later one counts, as it does in Windows Terminal.
  return [...new Map(imported.success.map((theme) => [themeKey(theme.name), theme])).values()];
});

export const themeHandlers: Handlers<Config | FileSystem.FileSystem | Path.Path> = {
  theme: Effect.fnUntraced(function* (input) {
    const config = yield* Config;
    const settings = yield* config.settings;
    const name = (input.name ?? []).join(" ");
    if (input.list) {
      return (name === "" ? allThemes(settings.themes) : themesLike(settings.themes, name)).map(summarise);
    }
    if (name === "") {
      return summarise(themeFor(settings));
    }

    const alike = themesLike(settings.themes, name);
    const theme = findTheme(settings.themes, name) ?? (alike.length === 1 ? alike[0] : undefined);
    if (theme === undefined) {
      return yield* failed(describeUnknownTheme(settings.themes, name));
    }
    yield* config.update(() => [
      { path: ["theme", "mode"], value: sideOf(theme) },
      { path: ["theme", sideOf(theme)], value: theme.name },
    ]);
    return summarise(theme);
  }),

  "theme import": Effect.fnUntraced(function* (input, caller) {
    const path = yield* Path.Path;
    const found = yield* readThemeFile(path.resolve(caller.cwd ?? "", input.file));
    if (input.name !== undefined && found.length > 1) {
      return yield* badUsage(`--name fits one theme, and the file has ${found.length}. Leave it out.`);
    }

    const config = yield* Config;
    const { themes } = yield* config.settings;
    const added: Theme[] = [];
    const changes: SettingChange[] = [];
    for (const { name: ownName, palette } of found) {
      const wanted = oneLine(input.name ?? ownName, limits.nameCharacters);
      if (themeKey(wanted) === "") {
        return yield* badUsage("A theme's name needs a letter or a digit. Give one with --name.");
      }
      const [name, existing] = findUserTheme(themes, wanted) ?? [wanted, palette];
      const theme = themeFromPalette(name, palette);
      if (!input.replace && JSON.stringify(themeFromPalette(name, existing)) !== JSON.stringify(theme)) {
        return yield* failed(
          `You already have a different theme called ${oneLine(name)}. Add --replace, or --name.`,
        );
      }
      added.push(theme);
      changes.push({ path: ["themes", name], value: palette });
    }
    yield* config.update(() => changes);
    return added.map(summarise);
  }),

  "theme remove": Effect.fnUntraced(function* (input) {
    const config = yield* Config;
    const wanted = input.name.join(" ");
    const [name] = findUserTheme((yield* config.settings).themes, wanted) ?? [];
    if (name === undefined) {
      return yield* failed(
        `You have imported no theme "${oneLine(wanted, 60)}". "ember get themes" shows yours.`,
      );
    }

    const hidBuiltIn = findTheme({}, name) !== undefined;
    yield* config.update(({ theme }) => {
      const orphaned = Mode.literals.filter(
        (side) => !hidBuiltIn && themeKey(theme[side]) === themeKey(name),
      );
      const paths = [["themes", name], ...orphaned.map((side) => ["theme", side])];
      return paths.map((path) => ({ path, value: undefined }));
    });
    return { name };
  }),
};
