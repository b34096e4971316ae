/** Asking an agent about a part of a map, and having one change it. */
import * as Effect from "effect/Effect";
import * as FileSystem from "effect/FileSystem";
import * as Option from "effect/Option";
import * as Path from "effect/Path";
import { AgentRunner } from "../../../services/AgentRunner.ts";
import { Delivery } from "../../../services/Delivery.ts";
import { Home } from "../../../services/Home.ts";
import { MapWatcher, type ShownMap } from "../../../services/MapWatcher.ts";
import { Sessions } from "../../../services/Sessions.ts";
import { badUsage, failed, timedOut } from "../../domain/commands/CommandError.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import type { Part } from "../../domain/map/model.ts";
import { findPart, fullPaths, joinSections, recordOf, withHolders } from "../../domain/map/prompts.ts";
import { oneLine } from "../../domain/text/oneLine.ts";
import { chooseAgent } from "../chooseAgent.ts";
import type { Handlers } from "../handlers.ts";
import { startSession } from "../startSession.ts";

const SESSION_NAME_CHARACTERS = 60;

/** The part's own folder, else that of the nearest part that holds it, else the map's. */
const folderOf = Effect.fnUntraced(function* (map: ShownMap, part: Part) {
  const fileSystem = yield* FileSystem.FileSystem;
  const path = yield* Path.Path;
  const folders = map.sources.filter(({ kind }) => kind === "folder");
  const candidates = [
    ...withHolders(map, part).flatMap((holder) => fullPaths(holder, map.sources)),
    ...[...folders.filter(({ id }) => id === part.folder), ...folders].map(({ address }) => address),
  ];
  for (const candidate of candidates) {
    const info = yield* Effect.option(fileSystem.stat(candidate));
    if (Option.isSome(info)) {
      return info.value.type === "Directory" ? candidate : path.dirname(candidate);
    }
  }
  return undefined;
});

interface Target {
  readonly name: string;
  readonly part: string;
  readonly agent?: string;
}

const prepare = Effect.fnUntraced(function* (
  verb: "ask" | "change",
  input: Target,
  words: ReadonlyArray<string>,
  caller: Caller,
) {
  const wish = words.join(" ").trim();
  if (wish === "") {
    return yield* badUsage(`Say what to ${verb}. See \`ember map ${verb} --help\`.`);
  }
  const map = yield* (yield* MapWatcher).show(input.name);
  const part = findPart(map, input.part);
  if (typeof part === "string") {
    return yield* failed(part);
  }

  const agent = yield* chooseAgent(input.agent, caller);
  const file = (yield* Path.Path).join(
    (yield* Home).distribution,
    "resources",
    "prompts",
    "map",
    `${verb}.md`,
  );
  const instructions = yield* Effect.orDie((yield* FileSystem.FileSystem).readFileString(file));
  const prompt = joinSections([wish, instructions, recordOf(map, part, map.sources)]);
  return { map, part, agent, prompt, folder: yield* folderOf(map, part) };
});

type Needs =
  | AgentRunner
  | Delivery
  | Sessions
  | Effect.Services<ReturnType<typeof prepare>>
  | Effect.Services<ReturnType<typeof startSession>>;

export const mapPartHandlers: Handlers<Needs> = {
  "map ask": Effect.fnUntraced(function* (input, caller) {
    const { map, agent, prompt, folder } = yield* prepare("ask", input, input.question, caller);
    const cwd = folder ?? (yield* Path.Path).join((yield* Home).paths.root, "maps", map.id);
    const { reply } = yield* (yield* AgentRunner)
      .run({ agent: agent.id, prompt, cwd, access: { mode: "readOnly" }, environment: caller.environment })
      .pipe(Effect.catchTag("RunTimedOut", ({ message }) => timedOut(message)));
    return { reply, agent: agent.id };
  }),

  "map change": Effect.fnUntraced(function* (input, caller) {
    const { map, part, agent, prompt, folder } = yield* prepare("change", input, input.request, caller);
    if (folder === undefined) {
      return yield* failed(
        `The map has no folder to work in. Add one: \`ember map source add ${map.id} <folder>\`.`,
      );
    }

    const sessions = yield* Sessions;
    const name = oneLine(part.name, SESSION_NAME_CHARACTERS);
    const session = yield* startSession({
      program: { kind: "agent", agent, args: [] },
      folder,
      name,
      caller,
    });
    // Delivery holds the brief for as long as the agent starts, or asks whether to trust the folder.
    yield* Effect.tapErrorTag((yield* Delivery).send(session, prompt), ["BriefRefused", "StoreFailed"], () =>
      sessions.close(session.id),
    );
    return { id: session.id };
  }),
};
