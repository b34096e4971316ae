import * as Stream from "effect/Stream";
import { limits } from "../../src/domain/limits.ts";

/** After a quiet second, that much is let in at once. */
function atMost(units: number, costOf: (text: string) => number) {
  const cost = (texts: ReadonlyArray<string>) => texts.reduce((sum, text) => sum + costOf(text), 0);
  return Stream.throttle({ cost, units, duration: "1 second", strategy: "shape" });
}

/** An empty line is a heartbeat, and no message. */
function messagesIn(text: string): number {
  return text.match(/[^\n]\n/g)?.length ?? 0;
}

/** What is not yet read stays in ssh's pipe, so a machine that floods slows only itself, and nothing is lost. */
export function paced(output: Stream.Stream<string>): Stream.Stream<string> {
  return output.pipe(
    atMost(limits.linkMessagesInSecond, messagesIn),
    atMost(limits.linkBytesInSecond, ({ length }) => length),
  );
}
