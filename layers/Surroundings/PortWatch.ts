import * as Effect from "effect/Effect";
import * as Semaphore from "effect/Semaphore";
import type { Pane } from "../../services/Panes.ts";
import type { Ports } from "../../services/Ports.ts";
import { Pacer, type Run } from "../../src/domain/events/Pacer.ts";
import type { Surrounding } from "../../src/domain/project/surrounding.ts";
import type { PaneId } from "../../src/domain/session/session.ts";
import type { StatusSignal } from "../../src/domain/status/signals.ts";
import { PanePorts } from "./PanePorts.ts";

/** In milliseconds, how soon the listening ports are looked at again. */
const AFTER_AN_ADDRESS = 100;
const WHILE_SERVING = 3000;

const MOST_SERVERS = 8;

export interface PortWatchParts {
  readonly ports: Ports["Service"];
  /** Ember's own, which is nobody's dev server. */
  readonly ownPort: number;
  readonly run: Run;
  /** With no window open, nothing is polled. */
  isWatched(): boolean;
  checked(): void;
}

/** Compares what every pane has said about ports with one listing of the system's listeners. */
export class PortWatch {
  private readonly parts: PortWatchParts;
  private readonly panes = new Map<PaneId, PanePorts>();
  private readonly oneCheck = Semaphore.makeUnsafe(1);
  private readonly pacer: Pacer;

  constructor(parts: PortWatchParts) {
    this.parts = parts;
    this.pacer = new Pacer(this.check, parts.run);
  }

  get check(): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      const waiting = [...this.panes.values()].filter(({ needsChecking }) => needsChecking);
      if (waiting.length > 0) {
        const listening = yield* this.parts.ports.listening;
        yield* Effect.forEach(waiting, (pane) => pane.check(listening), { discard: true });
        if (this.parts.isWatched()) {
          this.checkWithin(WHILE_SERVING);
        }
      }
      this.parts.checked();
    }).pipe(this.oneCheck.withPermits(1));
  }

  checkWithin(milliseconds: number): void {
    this.pacer.within(milliseconds);
  }

  recheck(port: number): Effect.Effect<void> {
    return Effect.suspend(() => {
      for (const pane of this.panes.values()) {
        pane.doubt(port);
      }
      return this.check;
    });
  }

  watch(pane: Pane): void {
    const { ports, run } = this.parts;
    const wantsCheck = () => this.checkWithin(AFTER_AN_ADDRESS);
    this.panes.set(pane.id, new PanePorts({ pane, ports, run, wantsCheck }));
  }

  isWatching(pane: PaneId): boolean {
    return this.panes.has(pane);
  }

  take(pane: PaneId, signal: StatusSignal): void {
    this.panes.get(pane)?.take(signal);
  }

  forget(pane: PaneId): void {
    this.panes.get(pane)?.stop();
    this.panes.delete(pane);
  }

  serversOf(panes: ReadonlyArray<PaneId>): Surrounding["servers"] {
    const printed = panes.flatMap((pane) => this.panes.get(pane)?.servers ?? []);
    const servers = new Map(printed.map((server) => [server.port, server]));
    servers.delete(this.parts.ownPort);
    return [...servers.values()].slice(0, MOST_SERVERS);
  }

  conflictOf(panes: ReadonlyArray<PaneId>): Surrounding["conflict"] {
    const conflicts = panes.flatMap((pane) => {
      const holder = this.panes.get(pane)?.conflict;
      return holder ? [{ pane, holder }] : [];
    });
    return conflicts[0] ?? null;
  }

  dismissConflicts(panes: ReadonlyArray<PaneId>): void {
    for (const pane of panes) {
      this.panes.get(pane)?.dismiss();
    }
  }

  stop(): void {
    this.pacer.stop();
  }
}
