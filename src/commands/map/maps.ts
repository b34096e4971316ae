import * as Effect from "effect/Effect";
import type * as FileSystem from "effect/FileSystem";
import type * as Path from "effect/Path";
import type { AgentCatalog } from "../../../services/AgentCatalog.ts";
import type { Home } from "../../../services/Home.ts";
import { MapWatcher, type Work } from "../../../services/MapWatcher.ts";
import type { Projects } from "../../../services/Projects.ts";
import type { Sessions } from "../../../services/Sessions.ts";
import { badUsage } from "../../domain/commands/CommandError.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import { limits } from "../../domain/limits.ts";
import { oneLine } from "../../domain/text/oneLine.ts";
import { chooseAgent } from "../chooseAgent.ts";
import type { Handlers } from "../handlers.ts";
import { resolveTypedPath } from "../resolveTypedPath.ts";
import { sourcesOfNewMap, typedSource } from "./sources.ts";

/** Ctrl+C ends the work. A window that is closed or reloaded does not. */
function workFor(input: { readonly background?: boolean }, { environment, via }: Caller): Work {
  return { environment, caller: input.background ? "leaves" : via === "window" ? "waits" : "owns" };
}

const agentNamed = Effect.fnUntraced(function* (id: string | undefined, caller: Caller) {
  return id === undefined ? null : (yield* chooseAgent(id, caller)).id;
});

const outcomeSince = Effect.fnUntraced(function* (map: string, version: number) {
  const watcher = yield* MapWatcher;
  const [latest] = yield* watcher.history(map);
  return {
    ...(yield* watcher.show(map)),
    entry: latest !== undefined && latest.version > version ? latest : null,
  };
});

const refresh = Effect.fnUntraced(function* (input: { name: string; background?: boolean }, caller: Caller) {
  const watcher = yield* MapWatcher;
  const [latest] = yield* watcher.history(input.name);
  yield* watcher.refresh(input.name, workFor(input, caller));
  return yield* outcomeSince(input.name, latest?.version ?? 0);
});

type Needs = AgentCatalog | FileSystem.FileSystem | Home | MapWatcher | Path.Path | Projects | Sessions;

export const mapHandlers: Handlers<Needs> = {
  "map new": Effect.fnUntraced(function* (input, caller) {
    const name = oneLine(input.name);
    const about = input.about ?? "";
    if (name === "" || name.length > limits.nameCharacters) {
      return yield* badUsage(`Give the map a name of 1 to ${limits.nameCharacters} characters.`);
    }
    if (about.length > limits.mapTextCharacters) {
      return yield* badUsage(
        `The description is over the limit of ${limits.mapTextCharacters} characters. Shorten it.`,
      );
    }
    if (/\/\/[^/\s@]*:[^/\s@]+@/.test(about)) {
      return yield* badUsage(
        "The description holds an address with a password, which a map would store. Leave it out.",
      );
    }
    if (input.noAgent && input.agent !== undefined) {
      return yield* badUsage("Give --agent or --no-agent, not both.");
    }

    const agent = yield* agentNamed(input.agent, caller);
    const sources = yield* sourcesOfNewMap({ ...input, name }, caller);
    if (sources.length === 0 && (input.noAgent || about.trim() === "")) {
      return yield* badUsage("There is nothing to map. Name a folder, a repository, a Heroku app or a URL.");
    }
    const request = { name, about: oneLine(about), sources, usesAgent: !input.noAgent, agent };
    return yield* outcomeSince(yield* (yield* MapWatcher).create(request, workFor(input, caller)), 0);
  }),

  "map list": () => MapWatcher.use((watcher) => watcher.list),
  "map show": ({ name, at }) => MapWatcher.use((watcher) => watcher.show(name, at)),
  "map history": ({ name }) => MapWatcher.use((watcher) => watcher.history(name)),
  "map refresh": refresh,

  "map complete": Effect.fnUntraced(function* (input, caller) {
    yield* (yield* MapWatcher).useAgent(input.name, yield* agentNamed(input.agent, caller));
    return yield* refresh(input, caller);
  }),

  "map cancel": Effect.fnUntraced(function* ({ name }) {
    return { cancelled: yield* (yield* MapWatcher).cancel(name) };
  }),

  "map source add": Effect.fnUntraced(function* ({ name, source }, caller) {
    const watcher = yield* MapWatcher;
    yield* watcher.addSource(name, yield* typedSource(source, caller), caller.environment);
    return (yield* watcher.show(name)).sources;
  }),

  "map source remove": Effect.fnUntraced(function* ({ name, source }, caller) {
    const watcher = yield* MapWatcher;
    const path = yield* resolveTypedPath(source, caller);
    const { sources } = yield* watcher.show(name);
    const named = sources.find(({ id }) => id === source) ?? sources.find(({ address }) => address === path);
    yield* watcher.removeSource(name, named?.id ?? source);
    return (yield* watcher.show(name)).sources;
  }),

  "map seen": ({ name }) => MapWatcher.use((watcher) => Effect.as(watcher.markSeen(name), {})),
  "map delete": ({ name }) => MapWatcher.use((watcher) => watcher.delete(name)),
  "map restore": ({ name }) => MapWatcher.use((watcher) => watcher.restore(name)),
};
