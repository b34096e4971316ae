import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Foreground } from "../../services/Foreground.ts";
import { Home } from "../../services/Home.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { printable } from "../../src/domain/text/printable.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const REASON_CHARACTERS = 200;

/** The first signal takes the listeners away, so a second Ctrl+C ends the process outright. */
const interrupted = Effect.callback<void>((resume) => {
  function stopListening() {
    for (const signal of SIGNALS) {
      process.off(signal, hear);
    }
  }
  function hear() {
    stopListening();
    resume(Effect.void);
  }

  for (const signal of SIGNALS) {
    process.on(signal, hear);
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
