/** From what a person typed to a map's sources. */
import * as Effect from "effect/Effect";
import * as FileSystem from "effect/FileSystem";
import * as Option from "effect/Option";
import * as Path from "effect/Path";
import { Home } from "../../../services/Home.ts";
import { Projects } from "../../../services/Projects.ts";
import { badUsage } from "../../domain/commands/CommandError.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import type { CommandInput } from "../../domain/commands/table.ts";
import { type NamedSource, readSource, sourcesInDescription } from "../../domain/map/namedSources.ts";
import { resolveTypedPath } from "../resolveTypedPath.ts";

const folderAt = Effect.fnUntraced(function* (typed: string, caller: Caller) {
  return {
    kind: "folder",
    address: yield* resolveTypedPath(typed, caller),
  } satisfies NamedSource as NamedSource;
});

export const typedSource = Effect.fnUntraced(function* (typed: string, caller: Caller) {
  const source = yield* Effect.mapError(Effect.fromResult(readSource(typed)), badUsage);
  return source.kind === "folder" ? yield* folderAt(source.address, caller) : source;
});

/** In prose, `/api/orders` is a route and `./run.sh` a file. A missing `~/shop` is a slip, and is kept to be refused. */
const describedSources = Effect.fnUntraced(function* (
  about: string,
  given: ReadonlyArray<NamedSource>,
  caller: Caller,
) {
  const fileSystem = yield* FileSystem.FileSystem;
  const { sep } = yield* Path.Path;
  const sources: NamedSource[] = [];
  for (const named of sourcesInDescription(about)) {
    if (named.kind !== "folder") {
      sources.push(named);
      continue;
    }
    const folder = yield* folderAt(named.address, caller);
    const info = Option.getOrUndefined(yield* Effect.option(fileSystem.stat(folder.address)));
    const isMeant = info === undefined ? named.address.startsWith("~") : info.type === "Directory";
    const isInside = [...given, ...sources].some(({ address }) => folder.address.startsWith(address + sep));
    if (isMeant && !isInside) {
      sources.push(folder);
    }
  }
  return sources;
});

/** With no code named, it is the caller's folder. A window has none, and nobody means the whole home: there, a project of that name. */
export const sourcesOfNewMap = Effect.fnUntraced(function* (input: CommandInput<"map new">, caller: Caller) {
  const given = [
    ...(yield* Effect.forEach(input.path ?? [], (path) => folderAt(path, caller))),
    ...(yield* Effect.forEach(input.source ?? [], (source) => typedSource(source, caller))),
  ];
  const sources = [...given, ...(yield* describedSources(input.about ?? "", given, caller))];
  if (sources.some(({ kind }) => kind === "folder" || kind === "github")) {
    return sources;
  }

  const project = Option.getOrUndefined(yield* Effect.option((yield* Projects).resolve(input.name)));
  const folder = caller.cwd === null || caller.cwd === (yield* Home).userHome ? project?.path : caller.cwd;
  return folder === undefined ? sources : [yield* folderAt(folder, caller), ...sources];
});
