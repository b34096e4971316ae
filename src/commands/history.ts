import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { History } from "../../services/History.ts";
import { Panes } from "../../services/Panes.ts";
import { Sessions } from "../../services/Sessions.ts";
import { badUsage, type CommandError } from "../domain/commands/CommandError.ts";
import { compileQuery, type Query } from "../domain/history/query.ts";
import type { SearchHit } from "../domain/history/search.ts";
import type { Handlers } from "./handlers.ts";
import { requirePane } from "./resolvePane.ts";

const HITS_IN_PANE = 20;

function patternOf(query: Query): Effect.Effect<RegExp, CommandError> {
  return Effect.fromResult(Result.mapError(compileQuery(query), badUsage));
}

export const historyHandlers: Handlers<History | Panes | Sessions> = {
  search: Effect.fnUntraced(function* (input) {
    const search = { pattern: yield* patternOf(input), limit: input.limit ?? HITS_IN_PANE };
    const history = yield* History;
    const panes = yield* Panes;
    const cards = (yield* (yield* Sessions).list).map((session) => session.card());
    const hits: SearchHit[] = [];
    let total = 0;

    for (const { id: session, name, panes: ids } of cards) {
      for (const id of ids) {
        // It may have closed while the others were searched.
        const pane = panes.find(id);
        const found = pane && (yield* history.matchingLines(yield* pane.historySource(), search));
        hits.push(...(found?.lines ?? []).map((line) => ({ session, name, pane: id, ...line })));
        total += found?.total ?? 0;
      }
    }
    return { hits, total };
  }),

  "history page": Effect.fnUntraced(function* ({ pane, line }) {
    const source = yield* (yield* requirePane(pane)).historySource();
    return yield* (yield* History).page(source, line);
  }),

  "history matches": Effect.fnUntraced(function* (input) {
    const pattern = yield* patternOf(input);
    const source = yield* (yield* requirePane(input.pane)).historySource();
    return yield* (yield* History).matchesNear(source, { pattern, line: input.line, start: input.start });
  }),
};
