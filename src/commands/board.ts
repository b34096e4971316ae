import * as Effect from "effect/Effect";
import type * as FileSystem from "effect/FileSystem";
import type * as Path from "effect/Path";
import { Backlog } from "../../services/Backlog.ts";
import { Git } from "../../services/Git.ts";
import { Home } from "../../services/Home.ts";
import { Projects } from "../../services/Projects.ts";
import { Review } from "../../services/Review.ts";
import type { Sessions } from "../../services/Sessions.ts";
import { Trackers } from "../../services/Trackers.ts";
import { Windows } from "../../services/Windows.ts";
import { Workspaces } from "../../services/Workspaces.ts";
import { type BacklogState, projectOf } from "../domain/board/backlog.ts";
import { arrange, type BoardFilter, takenIssueId } from "../domain/board/columns.ts";
import { issuesCalled } from "../domain/board/findIssue.ts";
import { printBoard } from "../domain/board/printed.ts";
import { badUsage, failed } from "../domain/commands/CommandError.ts";
import type { Caller } from "../domain/commands/caller.ts";
import { personsEnvironment } from "../domain/commands/caller.ts";
import { findProject } from "../domain/project/project.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import type { ListedIssue } from "../domain/tracker/listed.ts";
import type { Handlers } from "./handlers.ts";
import { pathExists } from "./pathExists.ts";
import { resolveTypedPath } from "./resolveTypedPath.ts";

/** The project that a folder is in. For a person, Ember knows it from then on. */
const projectAt = Effect.fnUntraced(function* (folder: string | null, caller: Caller) {
  const repository = folder === null ? undefined : yield* (yield* Git).find(folder);
  if (repository !== undefined && caller.rights === "person") {
    yield* (yield* Projects).see(repository);
  }
  return repository?.main;
});

/** By its name, or by a folder in it, such as `.`. */
const projectCalled = Effect.fnUntraced(function* (reference: string, caller: Caller) {
  const projects = yield* Projects;
  const named = findProject(yield* projects.list, reference);
  const folder = yield* resolveTypedPath(reference, caller);
  const isFolder = yield* pathExists(folder);
  return named ?? (yield* projects.resolve((isFolder && (yield* projectAt(folder, caller))) || reference));
});

const refresh = Effect.fnUntraced(function* (caller: Caller, force = false) {
  yield* projectAt(caller.cwd, caller);
  return yield* (yield* Backlog).refresh({ force, environment: personsEnvironment(caller) });
});

const projectPath = Effect.fnUntraced(function* (reference: string | undefined, caller: Caller) {
  return reference === undefined ? undefined : (yield* projectCalled(reference, caller)).path;
});

const print = Effect.fnUntraced(function* (backlog: BacklogState, filter: BoardFilter) {
  return printBoard(arrange(backlog, yield* (yield* Workspaces).list, filter), backlog);
});

/** One that is not in the last list may be new, so the trackers are asked before it is given up. */
const findIssue = Effect.fnUntraced(function* (given: string, caller: Caller) {
  const project = yield* projectAt(caller.cwd, caller);
  const known = issuesCalled((yield* (yield* Backlog).state).issues, given, project);
  const found =
    known.length > 0 ? known : issuesCalled((yield* refresh(caller, true)).issues, given, project);
  const [issue] = found;
  if (issue === undefined) {
    return yield* failed(
      `The Backlog has no issue "${oneLine(given, 60)}". Run \`ember board list\` to see it.`,
    );
  }
  if (found.length > 1) {
    const ids = oneLine(found.map(({ id }) => id).join(", "), 300);
    return yield* failed(`More than one project has an issue ${issue.key}. Give one of: ${ids}.`);
  }
  return issue;
});

const link = Effect.fnUntraced(function* ({ group, key }: ListedIssue, reference: string, caller: Caller) {
  if (group === null) {
    return yield* badUsage(
      `${key} is a GitHub issue, so its project is its repository. Leave the project out.`,
    );
  }
  const project = yield* projectCalled(reference, caller);
  yield* (yield* Backlog).link(group.id, project.path);
  return { group: group.name, project: project.name };
});

function dismissal(isDismissed: boolean) {
  return Effect.fnUntraced(function* (input: { readonly issue: string }, caller: Caller) {
    const { id, key } = yield* findIssue(input.issue, caller);
    yield* (yield* Backlog).setDismissed(id, isDismissed);
    return { id, key };
  });
}

export const boardHandlers: Handlers<
  | Backlog
  | FileSystem.FileSystem
  | Path.Path
  | Sessions
  | Git
  | Home
  | Projects
  | Review
  | Trackers
  | Windows
  | Workspaces
> = {
  board: Effect.fnUntraced(function* (input, caller) {
    const project = yield* projectPath(input.project, caller);
    const opening = (yield* Windows).tell({
      kind: "run",
      command: "board",
      input: project ? { project } : {},
    });
    const opened = yield* Effect.isSuccess(opening);
    const backlog = opened ? yield* (yield* Backlog).state : yield* refresh(caller);
    return { ...(yield* print(backlog, { project })), opened };
  }),

  "board list": Effect.fnUntraced(function* (input, caller) {
    const backlog = yield* refresh(caller);
    return yield* print(backlog, { ...input, project: yield* projectPath(input.project, caller) });
  }),

  "board refresh": Effect.fnUntraced(function* (_input, caller) {
    const [backlog] = yield* Effect.all([refresh(caller, true), (yield* Review).refreshPulls], {
      concurrency: 2,
    });
    const { tiles, problems } = yield* print(backlog, {});
    return { issues: tiles.filter(({ kind }) => kind === "issue").length, problems };
  }),

  "board start": Effect.fnUntraced(function* (input, caller) {
    const backlog = yield* Backlog;
    const workspaces = yield* Workspaces;
    const listed = yield* findIssue(input.issue, caller);
    if (!(yield* backlog.claim(listed.id))) {
      return yield* failed(`A workspace for ${listed.key} is being created. Wait for it.`);
    }
    const existing = (yield* workspaces.list).find((workspace) => takenIssueId(workspace) === listed.id);
    if (existing !== undefined) {
      return yield* failed(
        `${listed.key} already has the workspace "${existing.name}". Move that with \`ember workspace move\`.`,
      );
    }

    if (input.project !== undefined) {
      yield* link(listed, input.project, caller);
    }
    const folder = projectOf(listed, yield* backlog.state);
    if (folder === null) {
      return yield* failed(
        `Ember does not know which project the issues of ${listed.group?.name} belong to. Say it once, with --project.`,
      );
    }

    const issue = yield* (yield* Trackers).issue(listed.url, { folder, environment: caller.environment });
    const { status, trust } = input;
    return yield* workspaces.create({ folder, source: { kind: "issue", issue }, status, trust, caller });
  }, Effect.scoped),

  "board link": Effect.fnUntraced(function* ({ issue, project }, caller) {
    return yield* link(yield* findIssue(issue, caller), project, caller);
  }),

  "board dismiss": dismissal(true),
  "board restore": dismissal(false),

  issue: Effect.fnUntraced(function* ({ issue }, { cwd, environment }) {
    return yield* (yield* Trackers).issue(issue, { folder: cwd ?? (yield* Home).userHome, environment });
  }),
};
