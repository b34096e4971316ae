import * as Effect from "effect/Effect";
import { History } from "../../services/History.ts";
import type { Panes } from "../../services/Panes.ts";
import type { Sessions } from "../../services/Sessions.ts";
import type { Terminals } from "../../services/Terminals.ts";
import { failed } from "../domain/commands/CommandError.ts";
import type { Handlers } from "./handlers.ts";
import { requirePane, resolvePane } from "./resolvePane.ts";

function describeMissing(id: number, lastId: number): string {
  if (lastId === 0) {
    return "No command has run in that shell yet. Run one first.";
  }
  return id > lastId
    ? `There is no block ${id}. Run \`ember block list\` to see them.`
    : "That command's output has been cleared, or is older than the history. Run it again.";
}

export const blockHandlers: Handlers<History | Panes | Sessions | Terminals> = {
  "block list": Effect.fnUntraced(function* (input, caller) {
    return (yield* resolvePane(input, caller)).pane.blocks.changesSince(0).changed;
  }),

  "block changes": Effect.fnUntraced(function* ({ pane, since }) {
    return (yield* requirePane(pane)).blocks.changesSince(since);
  }),

  "block output": Effect.fnUntraced(function* (input, caller) {
    const { pane } = yield* resolvePane(input, caller);
    // First, so that the blocks have taken in all the output that it holds.
    const source = yield* pane.historySource();
    const id = input.block ?? pane.blocks.lastId;
    const kept = pane.blocks.find(id);
    if (kept === undefined) {
      return yield* failed(describeMissing(id, pane.blocks.lastId));
    }

    const range = { firstLine: kept.block.outputLine, end: kept.end };
    const { text, complete } = yield* (yield* History).text(source, range);
    return { text, complete: complete && !kept.isClipped };
  }),
};
