import * as Effect from "effect/Effect";
import type { Pane } from "../../services/Panes.ts";
import type { Ports } from "../../services/Ports.ts";
import { Pacer, type Run } from "../../src/domain/events/Pacer.ts";
import { isSameHolder, type PortHolder } from "../../src/domain/port/holder.ts";
import { portsInTheWay, printedServers } from "../../src/domain/port/printed.ts";
import {
  freshLines,
  freshOrRepeatedLines,
  joinedLines,
  withoutRedrawn,
} from "../../src/domain/port/screenLines.ts";
import type { DevServer } from "../../src/domain/project/surrounding.ts";
import type { StatusSignal } from "../../src/domain/status/signals.ts";
import type { Screen } from "../../src/domain/terminal/screen.ts";

/** A server may print its address before it listens. */
const STARTING_MILLISECONDS = 30_000;

const MOST_ADDRESSES = 32;

/** More than this between two screens may have scrolled an address past, so recent lines are read too. */
const BURST_BYTES = 1000;
const BURST_LINES = 200;
const BURST_MILLISECONDS = 1500;

interface Address extends DevServer {
  printedAt: number;
  isUp: boolean;
}

export interface PanePortsParts {
  readonly pane: Pane;
  readonly ports: Ports["Service"];
  readonly run: Run;
  /** There is something new to compare with the system's listeners. */
  wantsCheck(): void;
}

/** What one pane's screens have said about ports: addresses, and failures to listen. */
export class PanePorts {
  conflict: PortHolder | null = null;

  private readonly parts: PanePortsParts;
  private readonly addresses = new Map<number, Address>();
  private readonly burstReader: Pacer;
  private screen: Screen | undefined;
  private bytesSinceScreen = 0;
  private command = "";
  /** A command that is run again may fail in the very same words, so its first failure always counts. */
  private isCommandNew = false;
  /** Nothing of that command has shown yet, so it may be printing what the screen held already. */
  private mayRepeat = false;
  private suspects: ReadonlyArray<number> = [];
  private dismissed: PortHolder | undefined;

  constructor(parts: PanePortsParts) {
    this.parts = parts;
    const readRecent = Effect.suspend(() => parts.pane.lastLines(BURST_LINES));
    this.burstReader = new Pacer(
      Effect.map(readRecent, (lines) => this.noteAddresses(lines)),
      parts.run,
    );
  }

  get servers(): DevServer[] {
    return [...this.addresses.values()].filter(({ isUp }) => isUp).map(({ port, url }) => ({ port, url }));
  }

  get needsChecking(): boolean {
    return this.addresses.size > 0 || this.suspects.length > 0 || this.conflict !== null;
  }

  take(signal: StatusSignal): void {
    if (signal.kind === "output") {
      this.bytesSinceScreen += signal.bytes;
    } else if (signal.kind === "screen") {
      this.takeScreen(signal.screen);
    } else if (signal.kind === "input" && signal.text.includes("\r")) {
      this.takeSubmission(signal.text);
    } else if (signal.kind === "foreground" && signal.argv !== null) {
      this.command = signal.argv.join(" ");
    }
  }

  dismiss(): void {
    this.dismissed = this.conflict ?? this.dismissed;
    this.conflict = null;
  }

  /** The next check asks again who holds this port, if it is the one on offer. */
  doubt(port: number): void {
    if (this.conflict?.port === port) {
      this.suspects = [port];
    }
  }

  stop(): void {
    this.burstReader.stop();
  }

  /** Keeps what the system's listeners bear out. */
  check(listening: ReadonlySet<number>): Effect.Effect<void> {
    for (const [port, address] of this.addresses) {
      const isStarting = !address.isUp && performance.now() - address.printedAt < STARTING_MILLISECONDS;
      address.isUp = listening.has(port);
      if (!address.isUp && !isStarting) {
        this.addresses.delete(port);
      }
    }
    if (this.conflict !== null && !listening.has(this.conflict.port)) {
      this.conflict = null;
    }

    const port = this.suspects.find((suspect) => listening.has(suspect));
    this.suspects = [];
    if (port === undefined) {
      return Effect.void;
    }
    return Effect.map(this.parts.ports.holder(port), (holder) => {
      this.conflict = holder && !isSameHolder(holder, this.dismissed) ? holder : null;
    });
  }

  /** A new command makes the old offer moot. If it fails in the same way, that is worth a new one. */
  private takeSubmission(typed: string): void {
    const { screen } = this;
    const promptLine = screen && joinedLines(screen, 0, screen.cursor.row + 1).at(-1);
    this.command = `${promptLine ?? ""}${typed}`;
    this.dismissed = undefined;
    this.isCommandNew = this.parts.pane.tracker().agent === null;
    this.mayRepeat = this.isCommandNew;
    if (this.conflict !== null) {
      this.conflict = null;
      this.parts.wantsCheck();
    }
  }

  private takeScreen(screen: Screen): void {
    const { screen: earlier, bytesSinceScreen: printed } = this;
    this.screen = screen;
    if (printed > BURST_BYTES && !screen.alternate) {
      this.burstReader.within(BURST_MILLISECONDS);
    }
    this.bytesSinceScreen = 0;

    // An editor or a pager only shows text. Agents take the whole screen too, and do run servers.
    if (screen.alternate && this.parts.pane.tracker().agent === null) {
      return;
    }

    const fresh = this.mayRepeat
      ? freshOrRepeatedLines(earlier, screen, printed)
      : freshLines(earlier, screen);
    this.mayRepeat &&= fresh.length === 0;
    this.noteAddresses(fresh);
    const news = earlier === undefined || this.isCommandNew ? fresh : withoutRedrawn(fresh, earlier, screen);
    const suspects = portsInTheWay(news, this.command);
    if (suspects.length > 0) {
      this.isCommandNew = false;
      this.suspects = suspects;
      this.parts.wantsCheck();
    }
  }

  private noteAddresses(lines: ReadonlyArray<string>): void {
    for (const server of printedServers(lines)) {
      const known = this.addresses.get(server.port);
      if (known !== undefined) {
        known.printedAt = performance.now();
      } else if (this.addresses.size < MOST_ADDRESSES) {
        this.addresses.set(server.port, { ...server, printedAt: performance.now(), isUp: false });
        this.parts.wantsCheck();
      }
    }
  }
}
