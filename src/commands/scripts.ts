import * as Effect from "effect/Effect";
import * as FileSystem from "effect/FileSystem";
import * as Path from "effect/Path";
import * as Result from "effect/Result";
import { Git } from "../../services/Git.ts";
import { Home } from "../../services/Home.ts";
import type { Jobs } from "../../services/Jobs.ts";
import type { Sessions } from "../../services/Sessions.ts";
import type { Terminals } from "../../services/Terminals.ts";
import type { Windows } from "../../services/Windows.ts";
import { failed } from "../domain/commands/CommandError.ts";
import { describeBytes, limits } from "../domain/limits.ts";
import { MAKEFILES, readMakefile } from "../domain/project/makefile.ts";
import { LOCK_FILES, readPackage, type Script, scriptArguments } from "../domain/project/scripts.ts";
import { decodeText } from "../domain/text/encoding.ts";
import { nearest } from "../domain/text/nearest.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import type { Handlers } from "./handlers.ts";
import { resolveTypedPath } from "./resolveTypedPath.ts";
import { startSession } from "./startSession.ts";

/** A folder and its parents, up to the top of its repository. Outside one, the home folder is left out. */
const foldersUpFrom = Effect.fnUntraced(function* (start: string) {
  const path = yield* Path.Path;
  const { userHome } = yield* Home;
  const first = yield* (yield* FileSystem.FileSystem)
    .realPath(start)
    .pipe(Effect.mapError(() => failed(`The folder ${oneLine(start)} does not exist. Name another.`)));
  const top = (yield* (yield* Git).find(first))?.root;

  const folders = [first];
  for (let folder = first; folder !== top && folder !== userHome; folder = path.dirname(folder)) {
    const parent = path.dirname(folder);
    if (parent === folder || (parent === userHome && top !== userHome)) {
      break;
    }
    folders.push(parent);
  }
  return folders;
});

/** Undefined if there is no such file. */
const readText = Effect.fnUntraced(function* (folder: string, name: string) {
  const fileSystem = yield* FileSystem.FileSystem;
  const file = (yield* Path.Path).join(folder, name);
  const info = yield* Effect.orElseSucceed(fileSystem.stat(file), () => undefined);
  if (info?.type !== "File") {
    return undefined;
  }
  if (Number(info.size) > limits.scriptFileBytes) {
    return yield* failed(`${oneLine(file)} is over the limit of ${describeBytes(limits.scriptFileBytes)}.`);
  }
  const bytes = yield* fileSystem
    .readFile(file)
    .pipe(Effect.mapError(() => failed(`Cannot read ${oneLine(file)}. Check its permissions.`)));
  return { file, text: decodeText(bytes).text };
});

/** In a monorepo, it is the top folder that says which manager to use. */
const managerFor = Effect.fnUntraced(function* (folders: ReadonlyArray<string>) {
  const fileSystem = yield* FileSystem.FileSystem;
  for (const folder of folders) {
    const found = yield* Effect.orElseSucceed(readText(folder, "package.json"), () => undefined);
    const names = yield* Effect.orElseSucceed(fileSystem.readDirectory(folder), (): string[] => []);
    const named = found && Result.getOrUndefined(readPackage(found.text))?.manager;
    const manager = named ?? LOCK_FILES.find(([lock]) => names.includes(lock))?.[1];
    if (manager !== undefined) {
      return manager;
    }
  }
  return "npm";
});

const packageScripts = Effect.fnUntraced(function* (folders: ReadonlyArray<string>) {
  for (const [index, dir] of folders.entries()) {
    const found = yield* readText(dir, "package.json");
    if (found !== undefined) {
      const { scripts } = yield* Effect.mapError(Effect.fromResult(readPackage(found.text)), (reason) =>
        failed(`${oneLine(found.file)} is not valid JSON: ${reason}. Fix it to see its scripts.`),
      );
      const runner = yield* managerFor(folders.slice(index));
      return scripts.map((script): Script => ({ ...script, runner, dir }));
    }
  }
  return [];
});

const makeTargets = Effect.fnUntraced(function* (folders: ReadonlyArray<string>) {
  for (const dir of folders) {
    for (const name of MAKEFILES) {
      const found = yield* readText(dir, name);
      if (found !== undefined) {
        return readMakefile(found.text).map((target): Script => ({ ...target, runner: "make", dir }));
      }
    }
  }
  return [];
});

const findScripts = Effect.fnUntraced(function* (start: string) {
  const folders = yield* foldersUpFrom(start);
  const results = yield* Effect.all([
    Effect.result(packageScripts(folders)),
    Effect.result(makeTargets(folders)),
  ]);
  return {
    scripts: results.flatMap((result) => (Result.isSuccess(result) ? result.success : [])),
    problems: results.flatMap((result) => (Result.isFailure(result) ? [result.failure.message] : [])),
  };
});

type Needs = FileSystem.FileSystem | Git | Home | Jobs | Path.Path | Sessions | Terminals | Windows;

export const scriptHandlers: Handlers<Needs> = {
  scripts: (input, caller) => Effect.flatMap(resolveTypedPath(input.dir, caller), findScripts),

  script: Effect.fnUntraced(function* (input, caller) {
    const { scripts, problems } = yield* findScripts(yield* resolveTypedPath(input.dir, caller));
    const script = scripts.find(
      ({ name, runner }) => name === input.name && (!input.make || runner === "make"),
    );
    if (script === undefined) {
      const meant = nearest(
        input.name,
        scripts.map(({ name }) => name),
      );
      const next = problems[0] ?? (meant ? `Did you mean ${meant}?` : "Run `ember scripts` to see them.");
      return yield* failed(`There is no script "${oneLine(input.name, 60)}". ${next}`);
    }

    const { id } = yield* startSession({
      program: { kind: "command", program: script.runner, args: scriptArguments(script) },
      folder: script.dir,
      name: oneLine(`${script.runner} ${script.name}`, limits.nameCharacters),
      caller,
    });
    return { id };
  }),
};
