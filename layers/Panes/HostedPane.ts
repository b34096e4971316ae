import { setTimeout as delay } from "node:timers/promises";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as Scope from "effect/Scope";
import type { Mirror, Parsed, Snapshot } from "../../services/Mirrors.ts";
import type {
  Pane,
  PaneFacts,
  PaneOptions,
  PaneOutput,
  PaneProgram,
  Unsubscribe,
} from "../../services/Panes.ts";
import type { SpawnFailed } from "../../services/Processes.ts";
import type { Pty, PtyProcess } from "../../services/Pty.ts";
import type { Block } from "../../src/domain/blocks/block.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import type { HistorySource } from "../../src/domain/history/format.ts";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import type { Conversation } from "../../src/domain/session/savedTerminal.ts";
import type { PaneId, SessionId } from "../../src/domain/session/session.ts";
import type { StatusSignal } from "../../src/domain/status/signals.ts";
import type { Tracker } from "../../src/domain/status/tracker.ts";
import { handOverSequence } from "../../src/domain/terminal/handOver.ts";
import type { Screen, ScreenDetail, Size } from "../../src/domain/terminal/screen.ts";
import type { Exit as ProgramExit } from "../../src/domain/terminal/signals.ts";
import { TOO_MUCH_UNREAD } from "../../src/domain/terminal/unreadInput.ts";
import { Audience } from "./Audience.ts";
import { JobWatcher } from "./JobWatcher.ts";
import { OutputPump } from "./OutputPump.ts";
import { PaneBlocks } from "./PaneBlocks.ts";
import { PaneStatus, type Timing } from "./PaneStatus.ts";
import { ScreenSampler } from "./ScreenSampler.ts";
import type { ChannelSource } from "./ViewerChannel.ts";

/** Time for a shell to start the line that it was given, or for an agent to show that it has. */
const SETTLE_MILLISECONDS = 400;

export interface PaneParts {
  readonly options: PaneOptions;
  readonly size: Size;
  readonly scope: Scope.Scope;
  readonly mirror: Mirror;
  readonly pty: Pty["Service"];
  readonly timing: Timing;
  /** The variables with which its programs call the host. */
  readonly granted: Environment;
}

interface Running {
  readonly process: PtyProcess;
  readonly jobs: JobWatcher;
}

/** Joins a pty to its mirror, its viewers and its status. */
export class HostedPane implements Pane {
  readonly id: PaneId;
  readonly session: SessionId;
  readonly startedByAgent: boolean;
  readonly scope: Scope.Scope;
  readonly audience = new Audience((size) => this.resize(size));
  readonly channelSource: ChannelSource = {
    snapshot: (extent) => this.ask((mirror) => mirror.snapshot(extent)),
    isBacklogged: () => this.pump.isBacklogged,
  };

  private readonly parts: PaneParts;
  private readonly status: PaneStatus;
  private readonly pump: OutputPump;
  private readonly paneBlocks: PaneBlocks;
  private readonly outputs = new Emitter<PaneOutput>();
  private readonly windowInputs = new Emitter<Uint8Array>();
  private readonly sampler = new ScreenSampler(() => this.parts.timing.run(this.sampleScreen()));
  private size: Size;
  private running: Running | undefined;
  private programScope: Scope.Closeable | undefined;
  private isRefusingKeys = false;
  private typedAt = Number.NEGATIVE_INFINITY;
  private isClosed = false;

  constructor(parts: PaneParts) {
    this.parts = parts;
    this.id = parts.options.id;
    this.session = parts.options.session;
    this.startedByAgent = parts.options.startedByAgent;
    this.scope = parts.scope;
    this.size = parts.size;
    this.status = new PaneStatus(parts.options.cwd, parts.timing);
    this.paneBlocks = new PaneBlocks({
      status: this.status,
      timing: parts.timing,
      hint: (hint) => this.ask((mirror) => mirror.hint(hint)),
      lookAtJob: () => this.lookAtJob,
    });
    this.pump = new OutputPump(parts.mirror, {
      onParsed: (parsed, bytes) => this.takeParsed(parsed, bytes),
      onHold: (isHeld) => (isHeld ? this.running?.process.pause() : this.running?.process.resume()),
    });
  }

  start(program: PaneProgram): Effect.Effect<void, SpawnFailed> {
    return Effect.gen({ self: this }, function* () {
      if (this.programScope !== undefined) {
        yield* Scope.close(this.programScope, Exit.void);
        this.print(handOverSequence(yield* this.screen()));
      }

      const { pty, granted, timing } = this.parts;
      const launch = { ...program.launch, environment: { ...program.launch.environment, ...granted } };
      const size = this.size;
      const listener = {
        onOutput: (bytes: Uint8Array) => this.takeOutput(bytes),
        onExit: (exit: ProgramExit) => timing.run(this.takeExit(exit)),
      };

      this.paneBlocks.begin(program.kind);
      this.programScope = yield* Scope.fork(this.scope);
      const process = yield* Scope.provide(pty.spawn(launch, size, listener), this.programScope);
      this.running = { process, jobs: new JobWatcher(process, this.status, timing) };
      if (size !== this.size) {
        process.resize(this.size);
      }
      this.status.begin(program);
    });
  }

  type(input: string | Uint8Array): boolean {
    return this.sendTyping(input, false);
  }

  typeInWindow(bytes: Uint8Array): void {
    const wasRefusing = this.isRefusingKeys;
    this.isRefusingKeys = !this.sendTyping(bytes, true);
    if (this.isRefusingKeys && !wasRefusing) {
      this.print(`\r\n\x1b[2m${TOO_MUCH_UNREAD}\x1b[0m\r\n`);
    }
    this.pump.noteKey();
    this.windowInputs.emit(bytes);
  }

  noteKeyElsewhere(): void {
    this.pump.noteKeyElsewhere();
  }

  /** What a terminal says that nobody typed: a mouse or focus report, or the answer to a query. */
  report(bytes: Uint8Array | string): void {
    if (bytes.length > 0) {
      this.running?.process.write(bytes);
    }
  }

  print(text: string): void {
    this.takeOutput(Buffer.from(text));
  }

  pid(): number | null {
    return this.running?.process.pid ?? null;
  }

  tracker(): Tracker {
    return this.status.tracker;
  }

  facts(): PaneFacts {
    return this.status.facts;
  }

  signal(signal: StatusSignal): void {
    if (!this.isClosed) {
      this.status.take(signal);
    }
  }

  setConversation(conversation: Conversation): void {
    this.status.note({ conversation });
    this.signal({ kind: "tick" });
  }

  get settle(): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      const remaining = this.typedAt + SETTLE_MILLISECONDS - performance.now();
      if (remaining > 0) {
        // The program runs in real time, whatever clock the host has.
        yield* Effect.promise(() => delay(remaining));
      }
      yield* this.lookAtJob;
    });
  }

  get lookAtJob(): Effect.Effect<void> {
    return Effect.suspend(() => this.running?.jobs.look ?? Effect.void);
  }

  screen(detail?: ScreenDetail): Effect.Effect<Screen> {
    return Effect.promise(() => this.ask((mirror) => mirror.screen(detail)));
  }

  lastLines(count: number): Effect.Effect<ReadonlyArray<string>> {
    return Effect.promise(() => this.ask((mirror) => mirror.lastLines(count)));
  }

  snapshot(extent: "screen" | "scrollback"): Effect.Effect<Snapshot> {
    return Effect.promise(() => this.channelSource.snapshot(extent));
  }

  historySource(): Effect.Effect<HistorySource> {
    return Effect.promise(() => this.ask((mirror) => mirror.historySource()));
  }

  get blocks(): Pane["blocks"] {
    return this.paneBlocks.list;
  }

  /** The listener is given the block whose command has finished, if that is the change. */
  onBlocksChanged(listener: (finished: Block | undefined) => void): Unsubscribe {
    return this.paneBlocks.changes.listen(listener);
  }

  configure(options: Parameters<Mirror["configure"]>[0]): Effect.Effect<void> {
    return Effect.promise(async () => this.report(await this.ask((mirror) => mirror.configure(options))));
  }

  onOutput(listener: (output: PaneOutput) => void): Unsubscribe {
    return this.outputs.listen(listener);
  }

  onSignal(listener: (signal: StatusSignal) => void): Unsubscribe {
    return this.status.signals.listen(listener);
  }

  onWindowInput(listener: (bytes: Uint8Array) => void): Unsubscribe {
    return this.windowInputs.listen(listener);
  }

  /** What the program prints as it is ended is of no use to anyone, and would spoil the history. */
  close(): void {
    this.pump.flush();
    this.isClosed = true;
    this.sampler.stop();
    this.running?.jobs.stop();
    this.paneBlocks.stop();
    this.audience.dismiss();
  }

  private ask<Value>(question: (mirror: Mirror) => Promise<Value>): Promise<Value> {
    this.pump.flush();
    return question(this.parts.mirror);
  }

  private sendTyping(input: string | Uint8Array, inWindow: boolean): boolean {
    if (this.running === undefined || input.length === 0) {
      return true;
    }
    if (!this.running.process.write(input)) {
      return false;
    }

    const text = typeof input === "string" ? input : Buffer.from(input).toString();
    this.typedAt = performance.now();
    this.status.note({ lastInput: { at: this.parts.timing.now(), inWindow } });
    this.running.jobs.noteActivity(text.includes("\r"));
    this.signal({ kind: "input", text });
    return true;
  }

  private resize(size: Size): void {
    if (this.isClosed || (size.columns === this.size.columns && size.rows === this.size.rows)) {
      return;
    }
    this.size = size;
    this.parts.timing.run(Effect.promise(() => this.ask((mirror) => mirror.resize(size))));
    this.outputs.emit({ kind: "size", size });
    this.running?.process.resize(size);
    this.signal({ kind: "resize" });
    this.sampler.noteChange(0);
  }

  private takeOutput(bytes: Uint8Array): void {
    if (!this.isClosed) {
      this.pump.push(bytes);
      // Viewers come before the mirror, since one of them may be waiting for the echo of a key.
      this.outputs.emit({ kind: "output", bytes });
      this.pump.send();
    }
  }

  private takeParsed({ replies, signals, blocks }: Parsed, bytes: number): void {
    if (this.isClosed) {
      return;
    }
    this.report(replies);
    this.paneBlocks.take(blocks);
    this.signal({ kind: "output", bytes });
    for (const signal of signals) {
      if (signal.kind === "folder") {
        this.running?.jobs.noteReportedFolder();
      }
      this.signal(signal);
    }
    this.running?.jobs.noteActivity(false);
    this.sampler.noteChange(bytes);
  }

  private sampleScreen(): Effect.Effect<void> {
    return Effect.map(this.screen(), (screen) => this.signal({ kind: "screen", screen }));
  }

  /** The exit is told last, so that whoever waits for it finds all of the output there. */
  private takeExit(exit: ProgramExit): Effect.Effect<void> {
    if (this.isClosed) {
      return Effect.void;
    }
    this.running?.jobs.stop();
    this.running = undefined;
    return Effect.map(this.sampleScreen(), () => this.signal({ kind: "exit", exit }));
  }
}
