import { effect, type ReadonlySignal, signal } from "@preact/signals";
import { UnicodeGraphemesAddon } from "@xterm/addon-unicode-graphemes";
import { Terminal } from "@xterm/xterm";
import type { FrameListener } from "../../../client/window/terminalSocket.ts";
import type { PaneId, SessionId } from "../../../domain/session/session.ts";
import { boundCounts } from "../../../domain/terminal/boundCounts.ts";
import type { Size } from "../../../domain/terminal/screen.ts";
import { silenceQueries } from "../../../domain/terminal/silenceQueries.ts";
import { WholeCharacters } from "../../../domain/terminal/WholeCharacters.ts";
import { sockets } from "../../state/host.ts";
import { openPanes, type Pane, type SnapshotMark } from "../../state/panes.ts";
import { isPageVisible } from "../../state/presence.ts";
import { measureFit } from "./fit.ts";
import { fixedOptions, liveOptions } from "./terminalOptions.ts";

/** Adds one ability to a pane, before its first byte arrives, and returns what undoes it. */
export type PaneFeature = (pane: Pane) => () => void;

export interface PanePlace {
  readonly id: PaneId;
  readonly session: SessionId;
  readonly element: HTMLElement;
  /** What the terminal's cells may fill. */
  readonly grid: HTMLElement;
  readonly visible: ReadonlySignal<boolean>;
}

const encoder = new TextEncoder();

function afterNextPaint(action: () => void): void {
  requestAnimationFrame(() => setTimeout(action));
}

/** Each frame goes through the terminal's own queue, so a size takes effect between the right bytes. */
function feed(terminal: Terminal, onSnapshot: (mark: SnapshotMark) => void): FrameListener {
  const resizeInTurn = (size: Size) => terminal.write("", () => terminal.resize(size.columns, size.rows));
  const characters = new WholeCharacters();

  function write(bytes: Uint8Array, onParsed: () => void): void {
    const pieces = characters.pieces(bytes);
    const last = pieces.pop() ?? "";
    for (const piece of pieces) {
      terminal.write(piece);
    }
    terminal.write(last, onParsed);
  }

  return (frame, acknowledge) => {
    switch (frame.kind) {
      case "output":
        write(frame.bytes, () => acknowledge(frame.bytes.length));
        break;
      case "size":
        resizeInTurn(frame.size);
        break;
      case "snapshot":
        resizeInTurn(frame.size);
        characters.reset();
        write(frame.bytes, () => {
          const { firstLine, startsInsideLine, complete } = frame;
          if (complete) {
            acknowledge(frame.bytes.length);
          } else {
            // The host spaces its glimpses of a flood by what they cost here, which is mostly the drawing.
            afterNextPaint(() => acknowledge(frame.bytes.length));
          }
          onSnapshot({ firstLine, startsInsideLine, complete });
        });
        break;
      case "gone":
        // Its card is about to drop it, which removes this view.
        break;
    }
  };
}

/** Opens a terminal on a pane's stream, and returns what closes it. */
export function openPane({ grid, ...place }: PanePlace, features: ReadonlyArray<PaneFeature>): () => void {
  const terminal = new Terminal({ ...fixedOptions(), ...liveOptions.peek() });
  boundCounts(terminal);
  terminal.loadAddon(new UnicodeGraphemesAddon());
  terminal.open(grid);
  silenceQueries(terminal.parser);

  const snapshot = signal<SnapshotMark | null>(null);
  const fit = measureFit(terminal, grid);
  const listener = feed(terminal, (mark) => {
    snapshot.value = mark;
  });
  const channel = sockets.peek()?.terminals?.open(place.id, fit.size(), listener);
  const pane: Pane = { ...place, terminal, snapshot, send: (text) => channel?.send(encoder.encode(text)) };
  terminal.onData(pane.send);
  // The oldest mouse encoding is bytes, and not UTF-8.
  terminal.onBinary((data) => channel?.send(Uint8Array.from(data, (byte) => byte.charCodeAt(0))));

  const disposers = [
    effect(() => {
      terminal.options = liveOptions.value;
    }),
    fit.watch(place.visible, (size) => channel?.fit(size)),
    effect(() => channel?.setVisible(place.visible.value && isPageVisible.value)),
    ...features.map((feature) => feature(pane)),
  ];
  // Tests and the benchmark reach the terminal here.
  Object.assign(place.element, { terminal });
  openPanes.value = [...openPanes.peek(), pane];

  return () => {
    openPanes.value = openPanes.peek().filter((other) => other !== pane);
    for (const dispose of disposers.toReversed()) {
      dispose();
    }
    channel?.close();
    terminal.dispose();
  };
}
