import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Foreground } from "../../services/Foreground.ts";
import { Home } from "../../services/Home.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { printable } from "../../src/domain/text/printable.ts";

const REASON_CHARACTERS = 200;
/** A wrapper such as npm passes on the Ctrl+C that this process has heard already. */
const ECHO_MILLISECONDS = 500;

function ignore(): void {}

/** The process may also end because nobody reads its output any more, and that is no success. */
function fail(): void {
  process.exitCode ||= 1;
}

/**
 * A second Ctrl+C ends the process outright. The listeners stay after the first: a library that cleans up at a
 * signal sends it again if nobody else is listening.
 */
const interrupted = Effect.callback<void>((resume) => {
  // Node forgets that `nohup` had it ignore a hang-up. With no terminal to lose, one means nothing.
  const hasTerminal = process.stdout.isTTY || process.stderr.isTTY;
  const listeners = Object.entries({
    SIGINT: hear,
    SIGTERM: hear,
    SIGHUP: hasTerminal ? hear : ignore,
    exit: fail,
  });

  let firstHeardAt: number | undefined;

  function stopListening() {
    for (const [event, listener] of listeners) {
      process.off(event, listener);
    }
  }
  function hear() {
    firstHeardAt ??= performance.now();
    if (performance.now() - firstHeardAt > ECHO_MILLISECONDS) {
      process.exit(1);
    }
    process.off("exit", fail);
    resume(Effect.void);
  }

  for (const [event, listener] of listeners) {
    process.on(event, listener);
  }
  return Effect.sync(stopListening);
});

export function foregroundLayer(wantsJson: boolean): Layer.Layer<Foreground, never, Home> {
  const make = Home.useSync(({ environment }) => {
    const output = wantsJson ? process.stderr : process.stdout;
    const hasCard = environment.EMBER_SESSION !== undefined && output.isTTY;

    return Foreground.of({
      say: (line) => Effect.sync(() => void output.write(`${printable(line)}\n`)),
      show: (state, reason) =>
        Effect.sync(() => {
          if (hasCard) {
            const message = Buffer.from(oneLine(reason, REASON_CHARACTERS)).toString("base64");
            output.write(`\x1b]7501;state=${state}:msg=${message}\x1b\\`);
          }
        }),
      interrupted,
    });
  });
  return Layer.effect(Foreground, make);
}
