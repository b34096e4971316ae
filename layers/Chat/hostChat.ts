/** Puts one chat together from what is stored of it. */
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import * as Scope from "effect/Scope";
import type { OpenChat } from "../../services/Chat.ts";
import { Checkpoints } from "../../services/Checkpoints.ts";
import type { DriverHost } from "../../services/Sessions.ts";
import { findAgent } from "../../src/agents/list.ts";
import type { Agent } from "../../src/domain/agent/agent.ts";
import type { ChatRecord } from "../../src/domain/chat/record.ts";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import type { SessionId } from "../../src/domain/session/session.ts";
import { ChatDriver } from "./ChatDriver.ts";
import { Conversation } from "./Conversation.ts";
import { controlsOf } from "./controls.ts";
import { Journal } from "./Journal.ts";
import { refuse } from "./refusals.ts";
import { type ChatAgent, type CliNeeds, startCli } from "./startCli.ts";
import type { Tables } from "./tables.ts";

const CUT_SHORT = "Ember's host stopped during this turn.";

export interface HostedChat {
  readonly conversation: Conversation;
  readonly driver: ChatDriver;
  readonly controls: OpenChat;
  /** The sub-agents that it has been seen to have. */
  readonly children: Set<SessionId>;
  /** The terminal that `chat terminal` opened, whose agent may not have named its conversation yet. */
  handedTo: SessionId | null;
  fork(effect: Effect.Effect<void>): void;
}

export function chatAgent(agent: Agent | undefined, name: string) {
  return agent?.chat
    ? Effect.succeed(agent as ChatAgent)
    : refuse(
        `${name} speaks no protocol that a chat can use. Run \`ember chat agents\`, or use \`ember new\`.`,
      );
}

export const hostChat = Effect.fnUntraced(function* (
  host: DriverHost,
  tables: Tables,
  record: ChatRecord,
  environment: Environment | undefined,
) {
  const { id } = host;
  const agent = yield* chatAgent(findAgent(record.agent), record.agent);
  const clock = yield* Clock.Clock;
  const needs = yield* Effect.context<CliNeeds>();
  const now = () => clock.currentTimeMillisUnsafe();
  const journal = new Journal({ id, tables, record, latest: yield* tables.lastTurn(id), now });

  // Finalizers run last first: the turn is given up, the process ends, and then the journal is saved.
  yield* Effect.addFinalizer(() => journal.save);
  const scope = yield* Scope.fork(yield* Effect.scope);
  const fork = yield* FiberSet.makeRuntime();
  const conversation: Conversation = new Conversation({
    agent,
    journal,
    tables,
    scope,
    fork,
    checkpoints: yield* Checkpoints,
    start: (origin, emit) =>
      Effect.flatMap(Effect.scope, (own) =>
        startCli({
          agent,
          journal,
          origin,
          environment,
          emit,
          state: () => driver.state().status.state,
        }).pipe(Scope.provide(own), Effect.provideContext(needs)),
      ),
  });

  // Delivery has failed the briefs that were waiting, and why the CLI last failed to start may be past.
  const queue = record.queue.filter(({ from }) => from !== "brief");
  journal.update({ queue, error: record.retry === null ? null : record.error });
  conversation.cutShort({ outcome: "failed", error: CUT_SHORT });
  const waiting = [record.draft, ...queue].flatMap(({ images }) => images);
  yield* Effect.ignore(tables.dropUnusedImages(id, waiting));

  const driver: ChatDriver = new ChatDriver(conversation, host, fork);
  fork(journal.keepSaving);
  const controls = controlsOf(conversation, tables);
  return { conversation, driver, controls, children: new Set(), handedTo: null, fork } as HostedChat;
});
