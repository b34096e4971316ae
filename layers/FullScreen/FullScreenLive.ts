import { emitKeypressEvents, type Key } from "node:readline";
import { PassThrough } from "node:stream";
import type * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Queue from "effect/Queue";
import * as Stream from "effect/Stream";
import { FullScreen, type ScreenEvent } from "../../services/FullScreen.ts";
import { Home } from "../../services/Home.ts";
import type { Rgb } from "../../src/domain/loop/dash/paint.ts";

/** The other screen, no cursor, no wrapping, pastes in brackets, and the wheel as arrow keys. */
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1007h";
const LEAVE = "\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";
const ASK_BACKGROUND = "\x1b]11;?\x1b\\";
const BACKGROUND =
  /\x1b\]11;rgba?:([0-9a-f]{2})[0-9a-f]*\/([0-9a-f]{2})[0-9a-f]*\/([0-9a-f]{2})[^\x07\x1b]*(?:\x07|\x1b\\)/i;

/** The theme may change while the screen is open. */
const ASK_MILLISECONDS = 1000;
const ANSWER_MILLISECONDS = 500;

/** Keys that are typed faster than they are drawn are dropped past this many. */
const QUEUED_EVENTS = 256;

function nameOf(character: string | undefined, { name, ctrl, shift }: Key): string | undefined {
  if (character !== undefined && /^[!-~]$/.test(character)) {
    return character;
  }
  return name && `${ctrl ? "ctrl+" : ""}${shift ? "shift+" : ""}${name}`;
}

const open = Effect.gen(function* () {
  const { stdin, stdout } = process;
  const events = yield* Queue.dropping<ScreenEvent, Cause.Done>(QUEUED_EVENTS);
  let shown: ReadonlyArray<string> = [];
  let background: Rgb | undefined;
  let askedAt: number | undefined;
  let isPasting = false;

  const typed = new PassThrough();
  emitKeypressEvents(typed);
  typed.on("keypress", (character: string | undefined, pressed: Key) => {
    const key = nameOf(character, pressed);
    isPasting = key === "paste-start" || (isPasting && key !== "paste-end");
    if (key !== undefined && (!isPasting || key === "ctrl+c")) {
      Queue.offerUnsafe(events, { kind: "key", key });
    }
  });

  function redraw(): void {
    shown = [];
    Queue.offerUnsafe(events, { kind: "display" });
  }

  function hear(data: Buffer): void {
    const text = data.toString();
    const told = BACKGROUND.exec(text)
      ?.slice(1)
      .map((digits) => Number.parseInt(digits, 16));
    if (told !== undefined) {
      askedAt = undefined;
    }
    if (told !== undefined && told.join() !== background?.join()) {
      const [red = 0, green = 0, blue = 0] = told;
      background = [red, green, blue];
      redraw();
    }

    // Readline would wait half a second for more, and take the next key for part of this one.
    const keys = text.replace(BACKGROUND, "");
    if (keys === "\x1b") {
      Queue.offerUnsafe(events, { kind: "key", key: "escape" });
    } else {
      typed.write(keys);
    }
  }

  /** A terminal that has left a question unanswered is not asked again. */
  function askBackground(): void {
    if (askedAt === undefined) {
      askedAt = Date.now();
      stdout.write(ASK_BACKGROUND);
    }
  }

  /** An answer that came after the end would be typed at the shell's prompt. */
  const lastAnswer = Effect.gen(function* () {
    while (askedAt !== undefined && Math.abs(Date.now() - askedAt) < ANSWER_MILLISECONDS) {
      yield* Effect.sleep(10);
    }
  });

  const end = () => Queue.endUnsafe(events);

  function leave(): void {
    process.off("exit", leave);
    stdout.off("resize", redraw).write(LEAVE);
    // The listener for errors stays: a terminal that has gone away fails this very call.
    stdin.off("data", hear).off("end", end).setRawMode(false).pause();
  }

  yield* Effect.addFinalizer(() => Effect.andThen(lastAnswer, Effect.sync(leave)));
  process.on("exit", leave);
  stdin.setRawMode(true).on("data", hear).on("end", end).on("error", end);
  stdout.on("resize", redraw).write(ENTER);
  yield* Effect.forkScoped(
    Effect.forever(Effect.andThen(Effect.sync(askBackground), Effect.sleep(ASK_MILLISECONDS))),
  );

  return {
    events: Stream.fromQueue(events),
    display: Effect.sync(() => ({
      columns: stdout.columns || 80,
      rows: stdout.rows || 24,
      colorBits: stdout.getColorDepth(),
      background,
    })),
    draw: (rows: ReadonlyArray<string>) =>
      Effect.sync(() => {
        const changed = rows
          .map((row, index) => (row === shown[index] ? "" : `\x1b[${index + 1}H\x1b[2K${row}`))
          .join("");
        shown = rows;
        if (changed !== "") {
          stdout.write(`\x1b[?2026h${changed}\x1b[?2026l`);
        }
      }),
  };
});

export function fullScreenLayer(wantsJson: boolean): Layer.Layer<FullScreen, never, Home> {
  const make = Home.useSync(({ environment }) => ({
    isAvailable: !wantsJson && process.stdout.isTTY && process.stdin.isTTY && environment.TERM !== "dumb",
    open,
  }));
  return Layer.effect(FullScreen, make);
}
