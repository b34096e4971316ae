import * as Effect from "effect/Effect";
import type * as FileSystem from "effect/FileSystem";
import * as Option from "effect/Option";
import { Projects } from "../../../services/Projects.ts";
import { Sessions } from "../../../services/Sessions.ts";
import { Trackers } from "../../../services/Trackers.ts";
import { type WorkspaceSource, Workspaces } from "../../../services/Workspaces.ts";
import { badUsage, failed, refused } from "../../domain/commands/CommandError.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import type { CommandInput } from "../../domain/commands/table.ts";
import type { Workspace } from "../../domain/workspace/workspace.ts";
import type { Handlers } from "../handlers.ts";
import { pathExists } from "../pathExists.ts";
import { resolveTypedPath } from "../resolveTypedPath.ts";
import { showToCaller } from "../startSession.ts";
import { type AgentNeeds, briefAgent, handOverConflicts, openIn } from "./agents.ts";

type Named = { readonly workspace?: string; readonly trust?: boolean };

/** `--trust` is taken here, for the commands that have it. All of those are for people only. */
const find = Effect.fnUntraced(function* (input: Named, caller: Caller) {
  const workspaces = yield* Workspaces;
  const workspace = yield* workspaces.resolve(input.workspace, caller);
  if (input.trust && workspace.archivedAt === null) {
    yield* workspaces.trust(workspace.id);
  }
  return { workspaces, workspace, id: workspace.id };
});

const chooseFolder = Effect.fnUntraced(function* (typed: string | undefined, caller: Caller) {
  const project =
    typed === undefined ? Option.none() : yield* Effect.option((yield* Projects).resolve(typed));
  if (Option.isSome(project)) {
    return project.value.path;
  }
  const folder = yield* resolveTypedPath(typed, caller);
  const exists = yield* pathExists(folder);
  return exists ? folder : yield* failed("That is neither a project nor a folder. Run `ember projects`.");
});

const sourceOf = Effect.fnUntraced(function* (
  { branch, pr, issue }: CommandInput<"workspace new">,
  folder: string,
  { environment }: Caller,
) {
  if (issue !== undefined) {
    return {
      kind: "issue",
      issue: yield* (yield* Trackers).issue(issue, { folder, environment }),
    } satisfies WorkspaceSource;
  }
  if (pr !== undefined) {
    return { kind: "pullRequest", number: pr } satisfies WorkspaceSource;
  }
  return (branch === undefined ? { kind: "name" } : { kind: "branch", branch }) satisfies WorkspaceSource;
});

/** An agent's own is where its session is, and not wherever its shell has wandered. */
const checkMayMove = Effect.fnUntraced(function* (workspace: Workspace, caller: Caller) {
  const session = yield* (yield* Sessions).find(caller.session);
  const own = session && (yield* (yield* Workspaces).holding(session.card().cwd));
  if (own?.id !== workspace.id && !caller.isOrchestrator) {
    return yield* refused(
      "You may move only the workspace that your session is in. Ask the user to move this one.",
    );
  }
  if (workspace.status === "done" || workspace.status === "canceled") {
    return yield* refused(`The user has marked this workspace ${workspace.status}. Ask them to reopen it.`);
  }
});

export const workspaceHandlers: Handlers<AgentNeeds | FileSystem.FileSystem | Projects | Trackers> = {
  "workspace new": Effect.fnUntraced(function* (input, caller) {
    const sources = [input.branch, input.pr, input.issue].filter((source) => source !== undefined);
    if (sources.length > 1) {
      return yield* badUsage("Give only one of --branch, --pr and --issue.");
    }
    if (sources.length === 0 && !input.name?.trim()) {
      return yield* badUsage("Give the workspace a name, or one of --branch, --pr and --issue.");
    }
    const folder = yield* chooseFolder(input.project, caller);
    const source = yield* sourceOf(input, folder, caller);
    return yield* (yield* Workspaces).create({
      folder,
      source,
      name: input.name,
      base: input.base,
      trust: input.trust,
      caller,
    });
  }),

  "workspace list": Effect.fnUntraced(function* (input) {
    const workspaces = yield* Workspaces;
    yield* workspaces.refresh();
    return (yield* workspaces.list).filter(({ archivedAt }) => input.all || archivedAt === null);
  }),

  "workspace show": Effect.fnUntraced(function* (input, caller) {
    const { workspaces, id } = yield* find(input, caller);
    yield* workspaces.refresh(id);
    return yield* workspaces.resolve(id, caller);
  }),

  "workspace open": Effect.fnUntraced(function* (input, caller) {
    const { workspace } = yield* find(input, caller);
    return { id: (yield* openIn(workspace, input.agent, caller)).id };
  }),

  "workspace move": Effect.fnUntraced(function* (input, caller) {
    const { workspaces, workspace, id } = yield* find(input, caller);
    if (caller.rights === "agent") {
      yield* checkMayMove(workspace, caller);
    }
    return yield* workspaces.move(id, input.status);
  }),

  "workspace base": (input, caller) =>
    Effect.flatMap(find(input, caller), ({ workspaces, id }) => workspaces.setBase(id, input.base, caller)),

  "workspace update": Effect.fnUntraced(function* (input, caller) {
    if (input.abort && (input.rebase || input.resolve)) {
      return yield* badUsage("Give --abort by itself.");
    }
    const { workspaces, id } = yield* find(input, caller);
    const method = input.abort ? "abort" : input.rebase ? "rebase" : "merge";
    const { outcome, files, notices } = yield* workspaces.update(id, method, caller);
    const session =
      outcome === "conflicts" && input.resolve ? yield* handOverConflicts(id, undefined, caller) : null;
    const isLeft = outcome === "conflicts" && session === null;
    return { outcome: isLeft ? "failed" : "finished", result: outcome, files, notices, session } as const;
  }),

  "workspace resolve": Effect.fnUntraced(function* (input, caller) {
    const id = yield* handOverConflicts((yield* find(input, caller)).id, input.agent, caller);
    yield* showToCaller(id, caller);
    return { id };
  }),

  "workspace conflicts": Effect.fnUntraced(function* () {
    const workspaces = yield* Workspaces;
    yield* workspaces.compare;
    const all = (yield* workspaces.list).toSorted((one, other) => one.name.localeCompare(other.name, "en"));
    return all.flatMap(({ name, clashes }, index) =>
      all.slice(index + 1).flatMap((other) => {
        const clash = clashes.find(({ id }) => id === other.id);
        return clash ? [{ a: name, b: other.name, files: clash.files }] : [];
      }),
    );
  }),

  "workspace archive": (input, caller) =>
    Effect.flatMap(find(input, caller), ({ workspaces, id }) =>
      workspaces.archive(id, caller, { skipScript: input.skipScript }),
    ),

  "workspace restore": Effect.fnUntraced(function* (input, caller) {
    const { workspaces, id } = yield* find({ workspace: input.workspace }, caller);
    yield* workspaces.restore(id, caller);
    if (input.trust) {
      yield* Effect.andThen(workspaces.trust(id), workspaces.setUp(id, caller));
    }
    return yield* workspaces.resolve(id, caller);
  }),

  "workspace remove": (input, caller) =>
    Effect.flatMap(find(input, caller), ({ workspaces, id }) => workspaces.remove(id)),

  "workspace settings": (input, caller) =>
    Effect.flatMap(find(input, caller), ({ workspaces, id }) => workspaces.settings(id)),

  "workspace trust": Effect.fnUntraced(function* (input, caller) {
    const { workspaces, id } = yield* find(input, caller);
    const settings = yield* workspaces.trust(id, input.fingerprint);
    yield* workspaces.setUp(id, caller);
    return settings;
  }),

  "workspace setup": Effect.fnUntraced(function* (input, caller) {
    const { workspaces, id } = yield* find(input, caller);
    const session = yield* workspaces.setUp(id, caller, { force: input.force });
    yield* session === null ? Effect.void : showToCaller(session, caller);
    return { id: session };
  }),

  "workspace run": Effect.fnUntraced(function* (input, caller) {
    const { workspaces, id } = yield* find(input, caller);
    const session = yield* workspaces.runScript(id, input.script, caller);
    yield* showToCaller(session, caller);
    return { id: session };
  }),

  "workspace stop": (input, caller) =>
    Effect.flatMap(find(input, caller), ({ workspaces, id }) =>
      Effect.as(workspaces.stopScripts(id, input.script), {}),
    ),

  "workspace brief": Effect.fnUntraced(function* (input, caller) {
    const { workspaces, id } = yield* find(input, caller);
    return { brief: yield* workspaces.brief(id) };
  }),

  "workspace send": Effect.fnUntraced(function* (input, caller) {
    const { workspaces, workspace, id } = yield* find(input, caller);
    const brief = input.brief ?? (yield* workspaces.brief(id));
    if (!brief?.trim()) {
      return yield* failed(`No brief is waiting in "${workspace.name}". Give one after its name.`);
    }
    const session = yield* briefAgent(workspace, brief, input.agent, caller);
    yield* workspaces.dropBrief(id);
    yield* showToCaller(session, caller);
    return { id: session };
  }),

  "workspace dismiss": Effect.fnUntraced(function* (input, caller) {
    const { workspaces, id } = yield* find(input, caller);
    yield* input.brief ? workspaces.dropBrief(id) : workspaces.dropNotices(id);
    return {};
  }),
};
