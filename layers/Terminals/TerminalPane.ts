import type * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Fiber from "effect/Fiber";
import * as Scope from "effect/Scope";
import * as Semaphore from "effect/Semaphore";
import type { Pane, PaneProgram } from "../../services/Panes.ts";
import type { SpawnFailed } from "../../services/Processes.ts";
import { findAgent } from "../../src/agents/list.ts";
import type { Agent } from "../../src/domain/agent/agent.ts";
import type { PaneSummary } from "../../src/domain/pane/summary.ts";
import { cardName } from "../../src/domain/session/cardName.ts";
import type { Conversation, SavedPane } from "../../src/domain/session/savedTerminal.ts";
import type { StatusSignal } from "../../src/domain/status/signals.ts";
import type { Status } from "../../src/domain/status/status.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { until } from "./delivery/watchPane.ts";
import { PanePrompt } from "./PanePrompt.ts";
import type { PlanProgram, ProgramRequest } from "./planProgram.ts";
import type { WakeTurns } from "./wakeTurns.ts";

/** An exit this soon after typing was asked for. */
const ASKED_MILLISECONDS = 3000;

/** When the system shuts down, an agent may be ended this long before the host is. */
const SHUTDOWN_MILLISECONDS = 5000;

export interface TerminalPaneParts {
  readonly pane: Pane;
  readonly scope: Scope.Closeable;
  readonly profile: string | null;
  readonly startedByAgent: boolean;
  readonly plan: PlanProgram;
  readonly clock: Clock.Clock;
  readonly wakeTurns: WakeTurns;
}

/** One pane of a terminal session: what runs in it, and what would bring that back. */
export class TerminalPane {
  readonly pane: Pane;
  readonly prompt: PanePrompt;
  readonly profile: string | null;
  readonly startedByAgent: boolean;
  /** Its agent is held to plan mode, each time that it is started. */
  planning = false;
  private readonly parts: TerminalPaneParts;
  private readonly waking = Semaphore.makeUnsafe(1);
  private program: Pick<PaneProgram, "kind" | "name"> = { kind: "shell", name: "" };
  /** Set for a revived pane until its program has been started. */
  private asleep: { readonly saved: SavedPane; readonly status: Status } | undefined;
  private isResumedAgent = false;
  private lastAgent: { readonly saved: SavedPane["agent"]; readonly leftAt: number | null } | undefined;
  private lastCommandCode: number | null = null;
  private lastProblem = "";

  constructor(parts: TerminalPaneParts) {
    this.parts = parts;
    this.pane = parts.pane;
    this.prompt = new PanePrompt(parts.pane);
    this.profile = parts.profile;
    this.startedByAgent = parts.startedByAgent;
    parts.pane.onSignal((signal) => this.take(signal));
  }

  start(program: PaneProgram): Effect.Effect<void, SpawnFailed> {
    return Effect.suspend(() => {
      this.program = { kind: program.kind, name: program.name };
      return this.pane.start(program);
    });
  }

  sleep(saved: SavedPane): void {
    const reason = saved.agent === null ? "Starting" : "Resumes when you open it";
    this.planning = saved.planning === true;
    this.asleep = { saved, status: { state: "idle", reason, source: "process", since: this.now() } };
  }

  /** A program that cannot be started is explained on the screen, and a shell takes its place. */
  get wake(): Effect.Effect<void> {
    const wake = Effect.gen({ self: this }, function* () {
      const saved = this.asleep?.saved;
      if (saved === undefined) {
        return;
      }

      const agent = this.agent();
      const conversation = saved.agent?.conversation ?? undefined;
      this.isResumedAgent =
        agent !== null &&
        (yield* this.tryToStart({
          program: { kind: "agent", agent, args: [], planning: this.planning },
          folder: saved.cwd,
          conversation,
        }));

      if (this.isResumedAgent && agent !== null && conversation !== undefined) {
        this.pane.setConversation({ agent: agent.id, id: conversation });
      } else if (!this.isResumedAgent) {
        yield* this.startShell(saved.cwd);
      }
      this.asleep = undefined;
      this.pane.signal({ kind: "tick" });
    });
    return this.waking.withPermit(Effect.uninterruptible(wake));
  }

  /** Ends once it is awake or closed. `wake` goes ahead of the queue. */
  get wakeInTurn(): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      if (!this.isAsleep()) {
        return;
      }
      const takeTurn = this.parts.wakeTurns[this.agent() === null ? "shell" : "agent"];
      const start = Effect.suspend(() =>
        this.isAsleep() ? Effect.as(this.wake, true) : Effect.succeed(false),
      );
      const turn = yield* Effect.forkIn(takeTurn(start), this.parts.scope);
      const untilAwake = until(this.pane, () => !this.isAsleep());
      yield* Effect.raceFirst(untilAwake, Fiber.await(turn));
    });
  }

  /** What to do now that its program has ended. */
  afterExit(): "shell" | "close" | "stay" {
    const { exit, lastInput } = this.pane.facts();
    if (this.isResumedAgent) {
      return "shell";
    }

    // A shell that is left with Ctrl+D or `exit` passes on the code of its last command.
    const isClean = exit !== null && !exit.signal && (exit.code === 0 || exit.code === this.lastCommandCode);
    const wasLeft = this.program.kind === "shell" && lastInput?.inWindow === true && this.wasAsked();
    return isClean && wasLeft ? "close" : "stay";
  }

  startShell(folder: string): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      this.isResumedAgent = false;
      const attempts: ReadonlyArray<ProgramRequest> = [
        { program: { kind: "shell", profile: this.profile ?? undefined }, folder },
        { program: { kind: "shell", profile: "" }, folder },
        { program: { kind: "shell", profile: "" }, folder: "~" },
      ];
      for (const attempt of attempts) {
        if (yield* this.tryToStart(attempt)) {
          return;
        }
      }
      this.pane.signal({ kind: "exit", exit: { code: 127, signal: null } });
    });
  }

  get close(): Effect.Effect<void> {
    return Scope.close(this.parts.scope, Exit.void);
  }

  agent(): Agent | null {
    if (this.asleep === undefined) {
      return this.pane.tracker().agent;
    }
    return findAgent(this.asleep.saved.agent?.id ?? "") ?? null;
  }

  /** Null once its agent has left. */
  conversation(): Conversation | null {
    const { agent } = this.saved();
    const isThere = this.isAsleep() || (this.agent() !== null && this.pane.facts().exit === null);
    return isThere && agent?.conversation ? { agent: agent.id, id: agent.conversation } : null;
  }

  status(): Status {
    return this.asleep?.status ?? this.pane.tracker().status;
  }

  isAsleep(): boolean {
    return this.asleep !== undefined;
  }

  name(): string {
    const { title, cwd } = this.pane.facts();
    return (
      this.asleep?.saved.name ?? cardName({ title, cwd, agent: this.agent(), program: this.program.name })
    );
  }

  summary(): PaneSummary {
    const { state, reason } = this.status();
    return {
      id: this.pane.id,
      name: this.name(),
      cwd: this.pane.facts().cwd,
      agent: this.agent()?.id ?? null,
      state,
      reason,
      quoting: this.prompt.quoting(this.program.name),
    };
  }

  saved(): SavedPane {
    if (this.asleep !== undefined) {
      return this.asleep.saved;
    }

    const { leftAt = null, saved: agent = null } = this.lastAgent ?? {};
    const isRecent = leftAt === null || this.now() - leftAt < SHUTDOWN_MILLISECONDS;
    return {
      id: this.pane.id,
      cwd: this.pane.facts().cwd,
      name: this.name(),
      profile: this.profile,
      agent: isRecent ? agent : null,
      startedByAgent: this.startedByAgent,
      ...(this.planning && { planning: true }),
    };
  }

  private take(signal: StatusSignal): void {
    if (signal.kind === "shellMark" && signal.mark === "finished") {
      this.lastCommandCode = signal.exitCode;
    }

    const { agent } = this.pane.tracker();
    const { conversation, exit } = this.pane.facts();
    if (agent !== null && exit === null) {
      const id = conversation?.agent === agent.id ? conversation.id : null;
      this.lastAgent = { saved: { id: agent.id, conversation: id }, leftAt: null };
    } else if (this.lastAgent?.leftAt === null) {
      this.lastAgent = this.wasAsked() ? undefined : { ...this.lastAgent, leftAt: this.now() };
    }
  }

  private tryToStart(request: ProgramRequest): Effect.Effect<boolean> {
    const explain = ({ message }: { readonly message: string }) => {
      if (message !== this.lastProblem) {
        this.lastProblem = message;
        this.pane.print(`\x1b[2m${oneLine(message)}\x1b[0m\r\n`);
      }
      return false;
    };
    return this.parts.plan(request).pipe(
      Effect.flatMap((program) => this.start(program)),
      Effect.match({ onSuccess: () => true, onFailure: explain }),
    );
  }

  private wasAsked(): boolean {
    const { lastInput } = this.pane.facts();
    return lastInput !== null && this.now() - lastInput.at < ASKED_MILLISECONDS;
  }

  private now(): number {
    return this.parts.clock.currentTimeMillisUnsafe();
  }
}
