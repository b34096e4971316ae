import "./motion.css";
import { computed, effect, signal, untracked } from "@preact/signals";
import type { Terminal } from "@xterm/xterm";
import type { Point } from "../../../../domain/motion/comet.ts";
import { inputKind } from "../../../../domain/terminal/reports.ts";
import { createSpring } from "../../../kit/spring.ts";
import { canAffordOrnament, isMotionOn } from "../../../state/motion.ts";
import type { Pane } from "../../../state/panes.ts";
import type { PaneFeature } from "../openPane.ts";
import { liveOptions } from "../terminalOptions.ts";
import { Caret } from "./Caret.ts";
import { watchForFlood } from "./flood.ts";
import { cellSize, cursorColors } from "./xtermInternals.ts";

/** A ring that spreads from a cell and fades. Each terminal has one at a time. */
function ripple(terminal: Terminal, { x, y }: Point): void {
  const { width, height } = cellSize(terminal);
  const ring = document.createElement("div");
  ring.className = "caret-ripple";
  ring.style.color = cursorColors(terminal).fill;
  ring.style.translate = `calc(${x + width / 2}px - 50%) calc(${y + height / 2}px - 50%)`;
  ring.style.width = `${3.5 * height}px`;
  terminal.element?.querySelector(".caret-ripple")?.remove();
  terminal.element?.append(ring);

  function draw(spread: number): void {
    ring.style.transform = `scale(${0.2 + 0.8 * spread})`;
    ring.style.opacity = String(0.8 * (1 - spread));
    if (spread === 1) {
      ring.remove();
    }
  }
  createSpring(draw, { stiffness: 220, precision: 0.04 }).to(1);
}

/** Draws the caret in the cursor's place, and gives what puts the cursor back. */
export function drawCaret(pane: Pane): () => void {
  const { terminal, snapshot } = pane;
  const caret = new Caret(terminal, watchForFlood(pane));

  function onInput(data: string): void {
    if (inputKind(data) === "typing") {
      caret.stir();
    }
    const { place } = caret;
    if (data === "\r" && place && canAffordOrnament.peek()) {
      caret.dip();
      ripple(terminal, place);
    }
  }

  const listeners = [
    terminal.onData(onInput),
    terminal.onWriteParsed(() => caret.wake()),
    terminal.onScroll(() => caret.wake()),
    terminal.onRender(() => caret.wake()),
    terminal.onResize(() => caret.forget()),
    terminal.buffer.onBufferChange(() => caret.forget()),
  ];
  const subscriptions = [
    snapshot.subscribe(() => caret.forget()),
    liveOptions.subscribe(() => caret.forget()),
  ];

  return () => {
    for (const listener of listeners) {
      listener.dispose();
    }
    for (const unsubscribe of subscriptions) {
      unsubscribe();
    }
    caret.dispose();
  };
}

/** The pane with the keyboard gets the caret. Any other, and all with motion off, keep the renderer's cursor. */
export const glidingCaret: PaneFeature = (pane) => {
  const hasKeyboard = signal(false);
  const listening = new AbortController();
  for (const type of ["focus", "blur"]) {
    const onChange = () => {
      hasKeyboard.value = type === "focus";
    };
    pane.terminal.textarea?.addEventListener(type, onChange, { signal: listening.signal });
  }

  const isWanted = computed(() => hasKeyboard.value && pane.visible.value && isMotionOn.value);
  const stop = effect(() => (isWanted.value ? untracked(() => drawCaret(pane)) : undefined));

  return () => {
    listening.abort();
    stop();
  };
};
