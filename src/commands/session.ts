import * as Effect from "effect/Effect";
import type { Jobs } from "../../services/Jobs.ts";
import { type Session, Sessions } from "../../services/Sessions.ts";
import type { TerminalProgram, Terminals } from "../../services/Terminals.ts";
import { Windows } from "../../services/Windows.ts";
import { findAgent, noSuchAgent } from "../agents/list.ts";
import { badUsage, type CommandError } from "../domain/commands/CommandError.ts";
import type { Caller } from "../domain/commands/caller.ts";
import type { CommandInput, CommandOutput } from "../domain/commands/table.ts";
import { withoutRemoteProse } from "../domain/orchestrator/heard.ts";
import type { Handlers } from "./handlers.ts";
import { resolvePane, resolveTarget } from "./resolvePane.ts";
import { resolveSession } from "./resolveSession.ts";
import { startSession } from "./startSession.ts";

function programOf(input: CommandInput<"new">): Effect.Effect<TerminalProgram, CommandError> {
  const [program, ...args] = input.command ?? [];
  if (input.profile !== undefined && (input.agent !== undefined || program !== undefined)) {
    return Effect.fail(
      badUsage("A profile names its own program. Leave out --profile, or the agent or command."),
    );
  }
  if (input.agent === undefined) {
    return Effect.succeed(
      program === undefined ? { kind: "shell", profile: input.profile } : { kind: "command", program, args },
    );
  }

  const agent = findAgent(input.agent.toLowerCase());
  if (agent === undefined) {
    return Effect.fail(badUsage(noSuchAgent(input.agent)));
  }
  return Effect.succeed({ kind: "agent", agent, args: input.command ?? [] });
}

function toListing(session: Session, index: number, caller: Caller): CommandOutput<"list">[number] {
  const { id, name, cwd, agent, status, unread, parent = null, remote } = session.card();
  const isCaller = id === caller.session;
  return {
    id,
    position: index + 1,
    name,
    cwd,
    agent: agent?.id ?? null,
    ...status,
    unread,
    parent,
    isCaller,
    ...(remote && { machine: remote.machine, link: remote.link }),
  };
}

export const sessionHandlers: Handlers<Jobs | Sessions | Terminals | Windows> = {
  new: Effect.fnUntraced(function* (input, caller) {
    const program = yield* programOf(input);
    const { id } = yield* startSession({ program, folder: input.dir, name: input.name, caller });
    return { id };
  }),

  list: Effect.fnUntraced(function* (_input, caller) {
    const listings = (yield* (yield* Sessions).list).map((session, index) =>
      toListing(session, index, caller),
    );
    return caller.isOrchestrator ? listings.map(withoutRemoteProse) : listings;
  }),

  read: Effect.fnUntraced(function* (input, caller) {
    const { session, paneReference } = yield* resolveTarget(input, caller);
    if (paneReference === undefined) {
      return { text: yield* session.driver.read(input.lines) };
    }
    const { terminal, pane } = yield* resolvePane(input, caller);
    return { text: yield* terminal.readPane(pane.id, input.lines) };
  }),

  close: Effect.fnUntraced(function* (input, caller) {
    const { id } = yield* resolveSession(input.session, caller);
    yield* (yield* Sessions).close(id);
    return { id };
  }),

  reopen: Effect.fnUntraced(function* () {
    const { id } = yield* (yield* Sessions).reopen;
    yield* (yield* Windows).show(id);
    return { id };
  }),

  rename: Effect.fnUntraced(function* (input, caller) {
    const session = yield* resolveSession(input.session, caller);
    yield* (yield* Sessions).rename(session.id, input.name);
    return { id: session.id, name: session.card().name };
  }),

  move: Effect.fnUntraced(function* (input, caller) {
    const { id } = yield* resolveSession(input.session, caller);
    yield* (yield* Sessions).move(id, input.position);
    return { id };
  }),

  focus: Effect.fnUntraced(function* (input, caller) {
    const { id, driver } = yield* resolveSession(input.session, caller);
    yield* (yield* Windows).show(id);
    yield* driver.wake;
    return { id };
  }),
};
