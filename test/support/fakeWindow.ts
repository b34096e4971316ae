import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { expect, onTestFinished } from "vitest";
import { createTerminal } from "../../layers/Mirrors/createTerminal.ts";
import { readScreen } from "../../layers/Mirrors/readScreen.ts";
import { coreOf } from "../../layers/Mirrors/xtermInternals.ts";
import type { HostFrame } from "../../src/domain/terminal/frames.ts";
import type { Size } from "../../src/domain/terminal/screen.ts";
import { WholeCharacters } from "../../src/domain/terminal/WholeCharacters.ts";
import type { WindowEvent } from "../../src/domain/window/window.ts";
import type { Harness } from "../harness.ts";

let windowCount = 0;

/** A window as the host knows one: it watches its topic, and reports what it shows. */
export async function openFakeWindow(harness: Harness) {
  const window = `window-${++windowCount}`;
  const events: WindowEvent[] = [];
  const watching = Effect.runFork(
    Stream.runForEach(harness.target.watch({ topic: "window", window }), (update) =>
      Effect.sync(() => update.topic === "window" && events.push(update.event)),
    ),
  );
  const close = () => watching.interruptUnsafe();
  onTestFinished(close);
  await expect.poll(() => events.length).toBeGreaterThan(0);

  const run = (command: string, input: object = {}) =>
    harness.run(command, input, { via: "window", cwd: null, environment: undefined });
  const show = (session: string | null, focused = true, canNotify = false) =>
    run("window report", { window, session, focused, canNotify });
  return { events, run, show, close };
}

/** One pane as a window views it, in a headless terminal. While it is stalled, it parses nothing. */
export function viewPane(harness: Harness, pane: string, size: Size = { columns: 80, rows: 24 }) {
  const channel = 1;
  const terminal = createTerminal(size, 10_000);
  const frames: HostFrame[] = [];
  const unparsed: HostFrame[] = [];
  const characters = new WholeCharacters();
  let isStalled = false;

  function parse() {
    for (const frame of isStalled ? [] : unparsed.splice(0)) {
      if ("size" in frame) {
        terminal.resize(frame.size.columns, frame.size.rows);
      }
      if ("bytes" in frame) {
        for (const piece of characters.pieces(frame.bytes)) {
          coreOf(terminal)._inputHandler.parse(piece);
        }
        viewer.receive({ kind: "ack", channel, count: frame.bytes.length });
      }
    }
  }

  const viewer = harness.target.connectViewer((frame) => {
    frames.push(frame);
    unparsed.push(frame);
    setImmediate(parse);
  });
  viewer.receive({ kind: "attach", channel, pane, size });
  onTestFinished(() => viewer.close());

  return {
    terminal,
    frames,
    text: () => readScreen(terminal).rows.join("\n").trimEnd(),
    bytesReceived: () => frames.reduce((sum, frame) => sum + ("bytes" in frame ? frame.bytes.length : 0), 0),
    type: (text: string) => viewer.receive({ kind: "input", channel, bytes: Buffer.from(text) }),
    fit: (next: Size) => viewer.receive({ kind: "fit", channel, size: next }),
    setVisible: (visible: boolean) => viewer.receive({ kind: "visible", channel, visible }),
    close: () => viewer.close(),
    stall(stalled: boolean) {
      isStalled = stalled;
      parse();
    },
  };
}
