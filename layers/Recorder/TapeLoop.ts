import type * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Latch from "effect/Latch";
import type * as Scope from "effect/Scope";
import type { Pane, PaneOutput, Unsubscribe } from "../../services/Panes.ts";
import {
  noteSignal,
  noteStatus,
  standingSignals,
  type Tape,
  type TapeEvent,
} from "../../src/domain/recording/tape.ts";
import type { StatusSignal } from "../../src/domain/status/signals.ts";
import type { Status } from "../../src/domain/status/status.ts";

/** Roughly what an event costs in memory beyond its bytes. A spinner writes only a few at a time. */
const EVENT_BYTES = 200;

/** A moment from which the pane can be played. */
interface Cut {
  /** It brings an empty terminal to where the pane was. */
  readonly opening: Tape;
  /** How many events had come before it. */
  readonly position: number;
}

/** One pane's output since the cut before last. Output cannot be played from just anywhere. */
export class TapeLoop {
  /** Open once `capacity` bytes have come since the last cut. */
  readonly full = Latch.makeUnsafe(false);
  private readonly pane: Pane;
  private readonly clock: Clock.Clock;
  private readonly capacity: number;
  private cuts: ReadonlyArray<Cut> = [];
  private readonly events: TapeEvent[] = [];
  private dropped = 0;
  private bytesSinceCut = 0;
  private status: Status | undefined;

  constructor(pane: Pane, clock: Clock.Clock, capacity: number) {
    this.pane = pane;
    this.clock = clock;
    this.capacity = capacity;
  }

  /** Listens for as long as the scope is open. It carries on from what `earlier` holds, if anything. */
  start(earlier?: TapeLoop): Effect.Effect<void, never, Scope.Scope> {
    const listen = Effect.sync(() => {
      this.status = this.pane.tracker().status;
      this.cuts = earlier?.cuts.length ? [{ opening: earlier.tape(), position: 0 }] : [];
      return [
        this.pane.onOutput((output) => this.takeOutput(output)),
        this.pane.onSignal((signal) => this.takeSignal(signal)),
      ];
    });
    const stop = (subscriptions: ReadonlyArray<Unsubscribe>) =>
      Effect.forEach(subscriptions, (unsubscribe) => Effect.sync(unsubscribe));

    return Effect.flatMap(Effect.acquireRelease(listen, stop), () =>
      this.cuts.length === 0 ? this.cut() : Effect.void,
    );
  }

  cut(): Effect.Effect<void> {
    return Effect.suspend(() => {
      const at = this.clock.currentTimeMillisUnsafe();
      const position = this.dropped + this.events.length;
      const tracker = this.pane.tracker();
      const signals = standingSignals(this.pane.facts().title, tracker);
      this.status = tracker.status;
      this.bytesSinceCut = 0;
      this.full.closeUnsafe();

      return Effect.map(this.pane.snapshot("screen"), ({ bytes, size }) => {
        // The snapshot goes last: it may end inside a sequence that the next chunk finishes.
        const events: TapeEvent[] = [
          { kind: "note", at, text: noteStatus(tracker.status) },
          { kind: "output", at, bytes: signals },
          { kind: "output", at, bytes },
        ];
        this.addCut({ opening: { startedAt: at, size, agent: tracker.agent?.id ?? null, events }, position });
      });
    });
  }

  /** Only once `start` has finished. */
  tape(): Tape {
    const { opening } = this.cuts[0] as Cut;
    return { ...opening, events: [...opening.events, ...this.events] };
  }

  private addCut(cut: Cut): void {
    const oldest = this.cuts.at(-1) ?? cut;
    this.cuts = [oldest, cut];
    this.events.splice(0, oldest.position - this.dropped);
    this.dropped = oldest.position;
  }

  private takeOutput(output: PaneOutput): void {
    const at = this.clock.currentTimeMillisUnsafe();
    // The pane's bytes may be a view of a far larger buffer, which a copy lets go.
    this.add(
      output.kind === "output" ? { ...output, at, bytes: new Uint8Array(output.bytes) } : { ...output, at },
    );
  }

  private takeSignal(signal: StatusSignal): void {
    const { status } = this.pane.tracker();
    for (const text of [noteSignal(signal), status === this.status ? null : noteStatus(status)]) {
      if (text !== null) {
        this.add({ kind: "note", at: this.clock.currentTimeMillisUnsafe(), text });
      }
    }
    this.status = status;
  }

  private add(event: TapeEvent): void {
    this.events.push(event);
    this.bytesSinceCut += EVENT_BYTES + (event.kind === "output" ? event.bytes.length : 0);
    if (this.bytesSinceCut >= this.capacity) {
      this.full.openUnsafe();
    }
  }
}
