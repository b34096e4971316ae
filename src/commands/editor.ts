import { fileURLToPath } from "node:url";
import * as Effect from "effect/Effect";
import * as FileSystem from "effect/FileSystem";
import * as Path from "effect/Path";
import * as Stream from "effect/Stream";
import { Config } from "../../services/Config.ts";
import { Git } from "../../services/Git.ts";
import { Home } from "../../services/Home.ts";
import { Panes } from "../../services/Panes.ts";
import { Processes } from "../../services/Processes.ts";
import type { Session, Sessions } from "../../services/Sessions.ts";
import { Terminals } from "../../services/Terminals.ts";
import { Windows } from "../../services/Windows.ts";
import { failed } from "../domain/commands/CommandError.ts";
import { scanLine } from "../domain/commands/splitLine.ts";
import { editorCall, USUAL_EDITORS } from "../domain/editor/editors.ts";
import { splitPlace } from "../domain/editor/places.ts";
import type { Environment } from "../domain/host/localProtocol.ts";
import { limits } from "../domain/limits.ts";
import { expandHome } from "../domain/text/expandHome.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import type { Handlers } from "./handlers.ts";
import { resolveTypedPath } from "./resolveTypedPath.ts";

const HOW_TO_CHOOSE = "Name yours with `ember set editor <program>`.";

/** On Windows, only looking at such a path sends the user's credentials to the machine that it names. */
const NETWORK_PATH = /^[\\/]{2}/;

const isFile = Effect.fnUntraced(function* (file: string) {
  const info = yield* Effect.orElseSucceed((yield* FileSystem.FileSystem).stat(file), () => undefined);
  return info?.type === "File";
});

/** Tools print paths from where they run or from the top of the repository, and a diff puts `a/` first. */
const locate = Effect.fnUntraced(function* (printed: string, folders: ReadonlyArray<string>) {
  const path = yield* Path.Path;
  const { userHome } = yield* Home;
  const plain = printed.startsWith("file://")
    ? yield* Effect.orElseSucceed(
        Effect.try(() => fileURLToPath(printed)),
        () => "",
      )
    : expandHome(printed, userHome);

  for (const name of NETWORK_PATH.test(plain) ? [] : new Set([plain, plain.replace(/^[ab]\//, "")])) {
    for (const file of folders.map((folder) => path.resolve(folder, name))) {
      if (yield* isFile(file)) {
        return file;
      }
    }
  }
  return null;
});

/** The editor's program, then its own arguments. */
const chooseEditor = Effect.fnUntraced(function* (environment: Environment) {
  const { userHome } = yield* Home;
  const processes = yield* Processes;
  const isInstalled = (program: string) => processes.isInstalled(program, userHome, environment);

  const { editor } = yield* (yield* Config).settings;
  const named = [editor, environment.VISUAL, environment.EDITOR].map((line) => line?.trim()).find(Boolean);
  if (named !== undefined) {
    const line = expandHome(named, userHome);
    // A path with spaces is often given without quotes.
    return (yield* isInstalled(line)) ? [line] : scanLine(line).map((word) => word.text);
  }
  for (const program of USUAL_EDITORS) {
    if (yield* isInstalled(program)) {
      return [program];
    }
  }
  return yield* failed(`Ember found no editor, and neither VISUAL nor EDITOR is set. ${HOW_TO_CHOOSE}`);
});

/** An editor that failed keeps its card, so that its message can be read. */
const closeWhenQuit = Effect.fnUntraced(function* ({ id, updates }: Session) {
  const pane = (yield* (yield* Terminals).find(id)).activePane();
  yield* Stream.runDrain(Stream.takeUntil(updates, () => pane.facts().exit !== null));
  const { exit } = pane.facts();
  if (exit?.code === 0 && exit.signal === null) {
    yield* (yield* Terminals).find(id).pipe(Effect.flatMap((terminal) => terminal.closePane(pane.id)));
  }
});

type Needs =
  | Config
  | FileSystem.FileSystem
  | Git
  | Home
  | Panes
  | Path.Path
  | Processes
  | Sessions
  | Terminals
  | Windows;

export const editorHandlers: Handlers<Needs> = {
  "files locate": Effect.fnUntraced(function* ({ pane, paths }) {
    const cwd = (yield* Panes).find(pane)?.facts().cwd;
    const root = cwd && (yield* (yield* Git).find(cwd))?.root;
    const folders = [cwd, root].filter((folder) => folder !== undefined);
    return yield* Effect.forEach(paths, (printed) => locate(printed, folders));
  }),

  edit: Effect.fnUntraced(function* (input, caller) {
    const path = yield* Path.Path;
    const typed = yield* resolveTypedPath(input.file, caller);
    const suffixed = (yield* isFile(typed)) ? undefined : splitPlace(typed);
    const file = suffixed?.path ?? typed;
    if (!(yield* isFile(file))) {
      return yield* failed(`There is no file ${oneLine(file)}. Check the path.`);
    }

    const processes = yield* Processes;
    const environment = yield* processes.environment(caller.environment);
    const [program = "", ...ownArgs] = yield* chooseEditor(environment);
    const place = {
      file,
      line: input.line ?? suffixed?.line ?? 1,
      column: input.column ?? suffixed?.column ?? 1,
    };
    const { args, hasWindow } = editorCall(program, ownArgs, place);
    const launch = yield* processes
      .prepare({ program, args, cwd: (yield* Home).userHome, environment })
      .pipe(Effect.mapError(() => failed(`The editor ${oneLine(program)} was not found. ${HOW_TO_CHOOSE}`)));

    if (hasWindow) {
      yield* processes.detach(launch);
      return { editor: program, session: null };
    }

    const session = yield* (yield* Terminals).create({
      program: { kind: "command", program: launch.file, args: launch.args },
      folder: (yield* (yield* Git).find(path.dirname(file)))?.root ?? path.dirname(file),
      name: oneLine(path.basename(file), limits.nameCharacters),
      caller,
    });
    yield* (yield* Windows).show(session.id);
    yield* Effect.forkDetach(Effect.ignore(closeWhenQuit(session)));
    return { editor: program, session: session.id };
  }),
};
