import { stripVTControlCharacters } from "node:util";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Session } from "../../services/Sessions.ts";
import { Terminals } from "../../services/Terminals.ts";
import { limits } from "../domain/limits.ts";

/** How far back a wait looks, so that it finds what a fast program has already scrolled away. */
const RECENT_LINES = 1000;

/** Room for the colours inside a text that is cut between two chunks. */
const OVERLAP_CHARACTERS = 256;

/** Lines lose their trailing blanks, and a prompt such as `$ ` ends in one. */
function includesText(shown: string, text: string): boolean {
  return shown.includes(text) || `${shown}\n`.includes(`${text.trimEnd()}\n`);
}

function countLineBreaks(output: string): number {
  let count = 0;
  for (let index = output.indexOf("\n"); index >= 0; index = output.indexOf("\n", index + 1)) {
    count++;
  }
  return count;
}

/**
 * Gives the check for whether a session shows `text`. A flood can carry it past the recent lines
 * between two checks, so a sighting in the raw output makes the next check read back that far.
 */
export const watchForText = Effect.fnUntraced(function* (
  { id, driver }: Session,
  text: string,
): Effect.fn.Return<Effect.Effect<boolean>, never, Scope.Scope | Terminals> {
  const decoder = new TextDecoder();
  const firstLine = text.trim().split("\n")[0] ?? "";
  let overlap = "";
  let linesSinceSighting: number | undefined;

  function take(bytes: Uint8Array): void {
    const output = decoder.decode(bytes, { stream: true });
    const joined = overlap + output;
    overlap = joined.slice(-firstLine.length - OVERLAP_CHARACTERS);
    if (linesSinceSighting !== undefined || stripVTControlCharacters(joined).includes(firstLine)) {
      linesSinceSighting = (linesSinceSighting ?? 0) + countLineBreaks(output);
    }
  }

  const terminal = yield* Effect.orElseSucceed((yield* Terminals).find(id), () => undefined);
  for (const pane of terminal?.panes() ?? []) {
    yield* Effect.acquireRelease(
      Effect.sync(() => pane.onOutput((output) => output.kind === "output" && take(output.bytes))),
      (unsubscribe) => Effect.sync(unsubscribe),
    );
  }

  return Effect.gen(function* () {
    const further = linesSinceSighting ?? 0;
    linesSinceSighting = undefined;
    return includesText(yield* driver.read(Math.min(RECENT_LINES + further, limits.readLines)), text);
  });
});
