import * as Effect from "effect/Effect";
import * as FileSystem from "effect/FileSystem";
import * as Path from "effect/Path";
import { Config } from "../../../services/Config.ts";
import { Home } from "../../../services/Home.ts";
import { MapPictures } from "../../../services/MapPictures.ts";
import { MapWatcher } from "../../../services/MapWatcher.ts";
import { badUsage, failed } from "../../domain/commands/CommandError.ts";
import type { CommandInput } from "../../domain/commands/table.ts";
import { findPart } from "../../domain/map/prompts.ts";
import { excerptOf } from "../../domain/map/view/excerpt.ts";
import { exportMermaid } from "../../domain/map/view/exportMermaid.ts";
import { describeUnknownTheme, findTheme } from "../../domain/theme/catalog.ts";
import { themeFor } from "../../domain/theme/themeFor.ts";
import type { Handlers } from "../handlers.ts";

const ENDINGS = { svg: "svg", mermaid: "mmd" };

const themeNamed = Effect.fnUntraced(function* (name: string | undefined) {
  const settings = yield* (yield* Config).settings;
  if (name === undefined) {
    return themeFor(settings);
  }
  return findTheme(settings.themes, name) ?? (yield* badUsage(describeUnknownTheme(settings.themes, name)));
});

const exportMap = Effect.fnUntraced(function* (input: CommandInput<"map export">) {
  const { format = "svg", all = false } = input;
  const theme = yield* themeNamed(input.theme);
  const whole = yield* (yield* MapWatcher).show(input.name, input.at);
  if (whole.parts.length === 0) {
    return yield* failed("The map has no parts yet. Add a source, then run `ember map refresh`.");
  }
  const part = input.part === undefined ? undefined : findPart(whole, input.part);
  if (typeof part === "string") {
    return yield* failed(part);
  }

  const map = part ? excerptOf(whole, part.id) : whole;
  const content =
    format === "svg" ? yield* (yield* MapPictures).svg({ map, theme, showsAll: all }) : exportMermaid(map);
  return { id: map.id, format, content };
});

/** Never over a file that is there: the name gets a number instead. */
const saveInDownloads = Effect.fnUntraced(function* (stem: string, ending: string, content: string) {
  const files = yield* FileSystem.FileSystem;
  const path = yield* Path.Path;
  const folder = path.join((yield* Home).userHome, "Downloads");
  yield* files.makeDirectory(folder, { recursive: true });

  for (let copy = 1; ; copy++) {
    const file = path.join(folder, `${stem}${copy > 1 ? `-${copy}` : ""}.${ending}`);
    if (!(yield* files.exists(file))) {
      yield* files.writeFileString(file, `${content}\n`, { flag: "wx" });
      return file;
    }
  }
});

type Needs = Config | FileSystem.FileSystem | Home | MapPictures | MapWatcher | Path.Path;

export const mapExportHandlers: Handlers<Needs> = {
  "map export": (input) => Effect.map(exportMap(input), ({ format, content }) => ({ format, content })),

  "map save": Effect.fnUntraced(function* (input) {
    const { id, format, content } = yield* exportMap(input);
    const file = yield* Effect.mapError(saveInDownloads(id, ENDINGS[format], content), ({ message }) =>
      failed(`The file was not saved (${message}). \`ember map export\` prints it instead.`),
    );
    return { file };
  }),
};
