/** Sessions in a workspace, and briefs for its agent. */
import * as Effect from "effect/Effect";
import type * as Path from "effect/Path";
import * as Stream from "effect/Stream";
import { AgentCatalog } from "../../../services/AgentCatalog.ts";
import { Delivery } from "../../../services/Delivery.ts";
import type { Home } from "../../../services/Home.ts";
import type { Jobs } from "../../../services/Jobs.ts";
import type { Processes } from "../../../services/Processes.ts";
import { Sessions } from "../../../services/Sessions.ts";
import type { TerminalProgram, Terminals } from "../../../services/Terminals.ts";
import type { Windows } from "../../../services/Windows.ts";
import { Workspaces } from "../../../services/Workspaces.ts";
import { failed } from "../../domain/commands/CommandError.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import { limits } from "../../domain/limits.ts";
import { conflictBrief } from "../../domain/workspace/briefs.ts";
import { isInside, type Workspace, type WorkspaceId } from "../../domain/workspace/workspace.ts";
import { environmentFor, startSession } from "../startSession.ts";

export type AgentNeeds =
  AgentCatalog | Delivery | Home | Jobs | Path.Path | Processes | Sessions | Terminals | Windows | Workspaces;

/** The caller, with the workspace's port and variables in its environment. */
export const callerIn = Effect.fnUntraced(function* ({ id }: Workspace, caller: Caller) {
  const variables = yield* (yield* Workspaces).variables(id);
  return { ...caller, environment: { ...(yield* environmentFor(caller)), ...variables } } satisfies Caller;
});

/** With no agent, a shell. */
export const openIn = Effect.fnUntraced(function* (
  workspace: Workspace,
  agentId: string | undefined,
  asker: Caller,
) {
  const caller = yield* callerIn(workspace, asker);
  const catalog = yield* AgentCatalog;
  const program: TerminalProgram =
    agentId === undefined
      ? { kind: "shell" }
      : {
          kind: "agent",
          agent: yield* catalog.choose(agentId === "default" ? undefined : agentId, caller.environment),
          args: [],
        };
  return yield* startSession({ program, folder: workspace.path, caller });
});

/** To the workspace's own agent, before any sub-agent. If it has none, one is started. */
export const briefAgent = Effect.fnUntraced(function* (
  workspace: Workspace,
  brief: string,
  agentId: string | undefined,
  caller: Caller,
) {
  const agents = (yield* (yield* Sessions).list).filter((session) => {
    const { cwd, agent, status } = session.card();
    return (
      isInside(cwd, workspace.path) &&
      agent !== null &&
      status.state !== "exited" &&
      agent.id === (agentId ?? agent.id)
    );
  });
  const present = agents.find((session) => session.card().parent === undefined) ?? agents[0];
  const session = present ?? (yield* openIn(workspace, agentId ?? "default", caller));
  yield* (yield* Delivery).send(session, brief);
  return session.id;
});

export const handOverConflicts = Effect.fnUntraced(function* (
  id: WorkspaceId,
  agentId: string | undefined,
  caller: Caller,
) {
  const workspaces = yield* Workspaces;
  yield* workspaces.refresh(id);
  const workspace = yield* workspaces.resolve(id, caller);
  if (workspace.stopped === null) {
    return yield* failed(
      `No merge or rebase has stopped in "${workspace.name}". Run \`ember workspace update\` first.`,
    );
  }
  // Nobody reads this brief before it goes, so a fork has no say in it.
  const settings =
    workspace.fork === null
      ? yield* Effect.orElseSucceed(workspaces.settings(id), () => undefined)
      : undefined;
  return yield* briefAgent(
    workspace,
    conflictBrief(workspace, workspace.stopped, settings?.prompts.resolve_conflicts),
    agentId,
    caller,
  );
});

/** For a new agent, which should not find its packages half installed. */
export const freshWorkspace = Effect.fnUntraced(function* (name: string, folder: string, caller: Caller) {
  const workspaces = yield* Workspaces;
  const { id } = yield* workspaces.create({ folder, name, source: { kind: "name" }, caller });
  const isSettingUp = (all: ReadonlyArray<Workspace>) =>
    all.some((found) => found.id === id && found.setup === "running");
  yield* Effect.timeoutOption(
    Stream.runDrain(Stream.takeWhile(workspaces.changes, isSettingUp)),
    limits.setupWaitSeconds * 1000,
  );
  return yield* workspaces.resolve(id, caller);
});
