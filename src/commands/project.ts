import * as Effect from "effect/Effect";
import type * as Path from "effect/Path";
import { Config } from "../../services/Config.ts";
import { Git } from "../../services/Git.ts";
import type { Home } from "../../services/Home.ts";
import type { Jobs } from "../../services/Jobs.ts";
import { Projects } from "../../services/Projects.ts";
import type { Sessions } from "../../services/Sessions.ts";
import { Surroundings } from "../../services/Surroundings.ts";
import type { Terminals } from "../../services/Terminals.ts";
import type { Windows } from "../../services/Windows.ts";
import { failed } from "../domain/commands/CommandError.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import type { Handlers } from "./handlers.ts";
import { resolveSession } from "./resolveSession.ts";
import { resolveTypedPath } from "./resolveTypedPath.ts";
import { startSession } from "./startSession.ts";

type Needs =
  Config | Git | Home | Jobs | Path.Path | Projects | Sessions | Surroundings | Terminals | Windows;

export const projectHandlers: Handlers<Needs> = {
  projects: () => Projects.use((projects) => projects.list),

  "project show": Effect.fnUntraced(function* (input, caller) {
    const { id } = yield* resolveSession(input.session, caller);
    return yield* (yield* Surroundings).of(id);
  }),

  "project open": Effect.fnUntraced(function* (input, caller) {
    const { path } = yield* (yield* Projects).resolve(input.project);
    const { id } = yield* startSession({ program: { kind: "shell" }, folder: path, caller });
    return { id };
  }),

  "project add": Effect.fnUntraced(function* (input, caller) {
    const folder = yield* resolveTypedPath(input.dir, caller);
    const repository = yield* (yield* Git).find(folder);
    if (repository === undefined) {
      return yield* failed(
        `${oneLine(folder)} is in no git repository. Check the path, or run \`git init\` there.`,
      );
    }
    const projects = yield* Projects;
    yield* projects.see(repository);
    return yield* projects.resolve(repository.main);
  }),

  "project forget": Effect.fnUntraced(function* (input) {
    const projects = yield* Projects;
    const project = yield* projects.resolve(input.project);
    yield* projects.forget(project);
    return project;
  }),

  "project group": Effect.fnUntraced(function* () {
    const settings = yield* (yield* Config).update(({ sidebar }) => [
      { path: ["sidebar", "groupByProject"], value: !sidebar.groupByProject },
    ]);
    return { grouped: settings.sidebar.groupByProject };
  }),
};
