import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type { Project } from "../src/domain/project/project.ts";
import type { Repository } from "./Git.ts";
import type { StoreFailed } from "./Store.ts";

export class ProjectNotFound extends Data.TaggedError("ProjectNotFound")<{ readonly message: string }> {}

/** The repositories that Ember has seen or been given. A repository's worktrees are one project. */
export class Projects extends Context.Service<
  Projects,
  {
    /** Adds it, or makes it the most recent. */
    see(repository: Repository): Effect.Effect<void, StoreFailed>;
    /** The most recent first. One whose folder is missing, as on an unplugged disk, is left out and kept. */
    readonly list: Effect.Effect<ReadonlyArray<Project>, StoreFailed>;
    /** By path, or by name in any letter case. */
    resolve(reference: string): Effect.Effect<Project, ProjectNotFound | StoreFailed>;
    forget(project: Project): Effect.Effect<void, StoreFailed>;
  }
>()("ember/Projects") {}
