import type { Terminal } from "@xterm/xterm";
import { OutputRate } from "../../../../domain/motion/OutputRate.ts";
import type { Pane } from "../../../state/panes.ts";
import { settings } from "../../../state/settings.ts";

const rates = new WeakMap<Terminal, OutputRate>();

/** xterm.js has no event for what is written to it, so the count is taken on the way in. */
function measure(terminal: Terminal): OutputRate {
  const rate = new OutputRate();
  const write = terminal.write.bind(terminal);
  terminal.write = (data, onParsed) => {
    rate.add(data.length, performance.now());
    write(data, onParsed);
  };
  rates.set(terminal, rate);
  return rate;
}

/** Gives a test for whether output is coming too fast for anyone to follow it. */
export function watchForFlood({ terminal, snapshot }: Pane): () => boolean {
  const rate = rates.get(terminal) ?? measure(terminal);
  // Glimpses bring few bytes, however fast the flood behind them.
  const isGlimpsing = () => snapshot.peek()?.complete === false;
  return () => isGlimpsing() || rate.at(performance.now()) > settings.peek().effects.outputMotionMaxRate;
}
