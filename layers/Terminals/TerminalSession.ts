import * as Effect from "effect/Effect";
import * as Semaphore from "effect/Semaphore";
import type { Config } from "../../services/Config.ts";
import { type Pane, TooManyPanes } from "../../services/Panes.ts";
import type { Dialogs, Driver, DriverHost, DriverState } from "../../services/Sessions.ts";
import type { StartFailure, Terminal } from "../../services/Terminals.ts";
import type { Caller } from "../../src/domain/commands/caller.ts";
import { limits } from "../../src/domain/limits.ts";
import type { Reply } from "../../src/domain/overview/glimpse.ts";
import type { PaneSummary } from "../../src/domain/pane/summary.ts";
import { withoutPane, withPane } from "../../src/domain/session/layout.ts";
import type { Conversation, SavedTerminal } from "../../src/domain/session/savedTerminal.ts";
import type { Layout, PaneId } from "../../src/domain/session/session.ts";
import type { StatusSignal } from "../../src/domain/status/signals.ts";
import { compareUrgency } from "../../src/domain/status/status.ts";
import { Courier } from "./delivery/Courier.ts";
import { LastReply } from "./delivery/LastReply.ts";
import type { TerminalPane } from "./TerminalPane.ts";

export interface TerminalSessionParts {
  readonly host: DriverHost;
  readonly panes: ReadonlyArray<TerminalPane>;
  readonly layout: Layout;
  readonly config: Config["Service"];
  /** Starts a shell like the one in this pane, in its folder. */
  openBeside(pane: TerminalPane, caller: Caller): Effect.Effect<TerminalPane, StartFailure>;
  discardHistory(panes: ReadonlyArray<PaneId>): Effect.Effect<void>;
  run(effect: Effect.Effect<void>): void;
}

/** A session's panes, seen as one card. */
export class TerminalSession implements Driver, Terminal {
  private readonly parts: TerminalSessionParts;
  private members: ReadonlyArray<TerminalPane>;
  private arrangement: Layout;
  private isWatched = false;
  /** One split at a time, so that several at once cannot pass the limit together. */
  private readonly splitting = Semaphore.makeUnsafe(1);
  /** What was last told of each pane, to tell a change from a signal that changed nothing. */
  private readonly told = new WeakMap<TerminalPane, ReadonlyArray<unknown>>();
  private readonly replies = new WeakMap<TerminalPane, LastReply>();
  private readonly courier = new Courier({ all: () => this.members, active: () => this.active() });

  readonly recipient: Driver["recipient"] = this.courier.recipient;
  readonly deliver: Driver["deliver"] = (recipient, brief, report) =>
    this.courier.deliver(recipient, brief, report);
  readonly questions: Driver["questions"] = () => this.courier.questions();
  readonly answer: Driver["answer"] = (question, option) => this.courier.answer(question, option);
  readonly dialogs: Dialogs = this.courier;

  constructor(parts: TerminalSessionParts) {
    this.parts = parts;
    this.members = parts.panes;
    this.arrangement = parts.layout;
    for (const member of parts.panes) {
      this.adopt(member);
    }
  }

  state(): DriverState {
    const leader = this.leader();
    const tracker = leader.pane.tracker();
    const agent = leader.agent();
    return {
      name: this.active().name(),
      cwd: this.activePane().facts().cwd,
      agent: agent && { id: agent.id, name: agent.name },
      status: leader.status(),
      unread: this.members.some((member) => !member.isAsleep() && member.pane.tracker().unread),
      question: tracker.question,
      panes: this.members.map(({ pane }) => pane.id),
      paneSummaries: this.summaries(),
      layout: this.arrangement,
      prompt: leader.isAsleep() && agent !== null ? "starting" : tracker.prompt,
      changes: tracker.changes,
    };
  }

  saved(): SavedTerminal {
    const [first = this.active().saved(), ...rest] = this.members.map((member) => member.saved());
    return { version: 1, panes: [first, ...rest], layout: { ...this.arrangement, broadcast: false } };
  }

  read(lines?: number): Effect.Effect<string> {
    return this.readPane(this.arrangement.active, lines);
  }

  readPane(id: PaneId, lines?: number): Effect.Effect<string> {
    const { pane } = this.member(id);
    const text = lines === undefined ? Effect.map(pane.screen(), ({ rows }) => rows) : pane.lastLines(lines);
    return Effect.map(text, (rows) => rows.join("\n").trimEnd());
  }

  get settle(): Effect.Effect<void> {
    return Effect.suspend(() => Effect.forEach(this.members, ({ pane }) => pane.settle, { discard: true }));
  }

  get wake(): Effect.Effect<void> {
    return Effect.suspend(() => Effect.forEach(this.members, (member) => member.wake, { discard: true }));
  }

  get wakeInTurn(): Effect.Effect<void> {
    return Effect.suspend(() =>
      Effect.forEach(this.members, (member) => member.wakeInTurn, { discard: true }),
    );
  }

  get discard(): Effect.Effect<void> {
    return Effect.suspend(() => this.parts.discardHistory(this.members.map(({ pane }) => pane.id)));
  }

  setWatched(watched: boolean): void {
    this.isWatched = watched;
    this.tellWatched();
  }

  markSeen(): void {
    this.leader().pane.signal({ kind: "seen" });
  }

  lastReply(): Reply | null {
    return this.replies.get(this.leader())?.read() ?? null;
  }

  conversations(): ReadonlyArray<Conversation> {
    return this.members.flatMap((member) => member.conversation() ?? []);
  }

  isPlanning(): boolean {
    return this.members.some((member) => member.planning);
  }

  panes(): ReadonlyArray<Pane> {
    return this.members.map(({ pane }) => pane);
  }

  summaries(): ReadonlyArray<PaneSummary> {
    return this.members.map((member) => member.summary());
  }

  activePane(): Pane {
    return this.active().pane;
  }

  layout(): Layout {
    return this.arrangement;
  }

  setLayout(layout: Layout): void {
    this.arrangement = layout;
    this.tellWatched();
    this.parts.host.changed();
  }

  split(beside: PaneId, direction: Layout["direction"], caller: Caller): Effect.Effect<Pane, StartFailure> {
    return Effect.gen({ self: this }, function* () {
      if (this.members.length >= limits.panesInSession) {
        const message = `A session holds at most ${limits.panesInSession} panes. Start another with \`ember new\`.`;
        return yield* new TooManyPanes({ message });
      }

      const member = yield* this.parts.openBeside(this.member(beside), caller);
      const index = this.members.indexOf(this.member(beside)) + 1;
      this.members = this.members.toSpliced(index, 0, member);
      this.adopt(member);
      this.setLayout(withPane(this.arrangement, index, member.pane.id, direction));
      return member.pane;
    }).pipe(Effect.uninterruptible, (split) => this.splitting.withPermit(split));
  }

  clear(id: PaneId): Effect.Effect<void> {
    return this.member(id).prompt.clear;
  }

  closePane(id: PaneId): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      const member = this.members.find(({ pane }) => pane.id === id);
      if (member === undefined) {
        return;
      }
      if (this.members.length === 1) {
        return this.parts.host.finished();
      }

      const ids = this.members.map(({ pane }) => pane.id);
      this.members = this.members.filter((other) => other !== member);
      this.setLayout(withoutPane(this.arrangement, ids, id));
      yield* this.courier.dismiss(member);
      yield* member.close;
      yield* this.parts.discardHistory([id]);
    }).pipe(Effect.uninterruptible);
  }

  private active(): TerminalPane {
    return this.member(this.arrangement.active);
  }

  private member(id: PaneId): TerminalPane {
    return this.members.find(({ pane }) => pane.id === id) ?? (this.members[0] as TerminalPane);
  }

  /** The pane that the card speaks for: the most urgent, then one with an agent, then the active one. */
  private leader(): TerminalPane {
    const lacksAgent = (member: TerminalPane) => Number(member.agent() === null);
    const ranked = [this.active(), ...this.members].sort(
      (left, right) =>
        compareUrgency(left.status().state, right.status().state) || lacksAgent(left) - lacksAgent(right),
    );
    return ranked[0] as TerminalPane;
  }

  private adopt(member: TerminalPane): void {
    this.replies.set(member, new LastReply(member.pane));
    member.pane.onSignal((signal) => this.take(member, signal));
    member.pane.onWindowInput((bytes) => {
      const others = this.arrangement.broadcast ? this.members.filter((other) => other !== member) : [];
      for (const { prompt } of others) {
        prompt.echo(bytes);
      }
    });
  }

  private tellWatched(): void {
    const { zoomed, active } = this.arrangement;
    for (const { pane } of this.members) {
      pane.signal({ kind: "watched", watched: this.isWatched && (!zoomed || pane.id === active) });
    }
  }

  private take(member: TerminalPane, signal: StatusSignal): void {
    const { unread, question, prompt } = member.pane.tracker();
    const { cwd, conversation } = member.pane.facts();
    const present = [
      member.status(),
      member.agent(),
      member.name(),
      member.summary().quoting,
      unread,
      question,
      prompt,
      cwd,
      conversation,
    ];
    const before = this.told.get(member) ?? [];

    if (present.some((value, index) => value !== before[index])) {
      this.told.set(member, present);
      this.parts.host.changed();
    } else if (
      signal.kind === "screen" ||
      signal.kind === "hook" ||
      (signal.kind === "input" && question !== null)
    ) {
      // A hook may bring the reply, and a key gives the question a new id, with nothing drawn.
      this.parts.host.printed();
    }
    if (signal.kind === "exit") {
      this.parts.run(this.afterExit(member));
    }
  }

  private afterExit(member: TerminalPane): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      const next = member.afterExit();
      if (next === "shell") {
        yield* member.startShell(member.pane.facts().cwd);
      } else if (next === "close" && (yield* this.parts.config.settings).terminal.closeOnExit) {
        yield* this.closePane(member.pane.id);
      }
    });
  }
}
