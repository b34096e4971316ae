/** Starts one process of a chat's CLI, and connects its runtime. */
import * as Effect from "effect/Effect";
import { Attachments } from "../../services/Attachments.ts";
import { Bridge } from "../../services/Bridge.ts";
import { Processes } from "../../services/Processes.ts";
import { Terminals } from "../../services/Terminals.ts";
import { Transcripts } from "../../services/Transcripts.ts";
import { Usage } from "../../services/Usage.ts";
import type { Agent } from "../../src/domain/agent/agent.ts";
import type { ChatEvent } from "../../src/domain/chat/events.ts";
import {
  type ChatRuntime,
  type ChatStart,
  type Origin,
  RuntimeFailed,
} from "../../src/domain/chat/runtime.ts";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import { limits } from "../../src/domain/limits.ts";
import { recordReplaced } from "../../src/domain/process/environment.ts";
import type { State } from "../../src/domain/status/status.ts";
import type { Finding } from "../../src/domain/usage/meter.ts";
import type { Journal } from "./Journal.ts";
import { openWire } from "./wire.ts";

export type ChatAgent = Agent & { readonly chat: ChatRuntime };

export type CliNeeds = Attachments | Bridge | Processes | Terminals | Transcripts | Usage;

export interface CliRequest {
  readonly agent: ChatAgent;
  readonly journal: Journal;
  readonly origin: Origin;
  /** That of whoever started the chat. Undefined after a restart, for a login shell's. */
  readonly environment: Environment | undefined;
  state(): State;
  emit(event: ChatEvent): void;
}

/** Fails if the folder is gone, or the CLI is not installed. */
export const locateCli = Effect.fnUntraced(function* (agent: Agent, cwd: string, callers?: Environment) {
  const processes = yield* Processes;
  const variables = yield* (yield* Terminals).variablesOf(cwd);
  const inherited = yield* processes.environment(callers);
  const environment = { ...(yield* processes.environment({ ...inherited, ...variables })), PWD: cwd };
  return yield* processes.prepare({ program: agent.programs[0] ?? agent.id, args: [], cwd, environment });
});

const describeStart = Effect.fnUntraced(function* (request: CliRequest, environment: Environment) {
  const { agent, journal, origin } = request;
  const { cwd, planning, model, thinking } = journal.record;
  const attachment = yield* (yield* Attachments).toChat(agent, cwd, environment);
  if (attachment === null) {
    const message = "Ember cannot write the files that a chat needs. See logs/host.log.";
    return yield* new RuntimeFailed({ message });
  }

  const start: ChatStart = { ...attachment, origin, planning, model, thinking };
  const rules = agent.attach.transcript;
  if (origin.kind !== "branch" || rules === undefined) {
    return start;
  }
  const search = rules.locate(origin.conversation, { ...attachment, cwd: origin.cwd });
  return { ...start, origin: { ...origin, transcript: yield* (yield* Transcripts).find(search) } };
});

/** Closing the scope ends the process, its token and its meter. */
export const startCli = Effect.fnUntraced(
  function* (request: CliRequest) {
    const { agent, journal } = request;
    const found = yield* locateCli(agent, journal.record.cwd, request.environment);
    const granted = yield* (yield* Bridge).grant({ session: journal.id, isAgent: Effect.succeed(true) });
    const start = yield* describeStart(request, { ...found.environment, ...granted });

    const { args, environment = {} } = agent.chat.launch(start);
    const peer = yield* (yield* Processes).converse({
      ...found,
      args: [...found.args, ...args],
      environment: { ...start.environment, ...recordReplaced(start.environment, environment) },
    });
    const { lines, send, isSilent, death } = yield* openWire(agent.name, peer);

    const metered = yield* (yield* Usage).meter({
      session: journal.id,
      state: request.state,
      onChange: (listener) => journal.changes.listen(listener),
      agent,
      place: start,
      resumes: start.origin.kind === "resume",
      catchUp: Effect.void,
    });
    const emit = (event: ChatEvent) =>
      event.type === "metered" ? metered.take([event.finding]) : request.emit(event);

    const died = Effect.flatMap(death, (message) => new RuntimeFailed({ message }));
    const tooSlow = `${agent.name} did not start within ${limits.chatStartSeconds} seconds.`;
    const connection = yield* agent.chat.connect({ lines, send, emit }, start).pipe(
      Effect.catch((failure) => (isSilent() ? died : Effect.fail(failure))),
      Effect.raceFirst(died),
      Effect.timeoutOrElse({
        duration: limits.chatStartSeconds * 1000,
        orElse: () => new RuntimeFailed({ message: tooSlow }),
      }),
    );

    const meter = (findings: ReadonlyArray<Finding>) => metered.take(findings);
    return { pid: peer.pid, start, connection, isSilent, death, meter };
  },
  Effect.mapError(({ message }) => new RuntimeFailed({ message })),
);

export type Cli = Effect.Success<ReturnType<typeof startCli>>;
