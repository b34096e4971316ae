/** What is asked of the stored chats, open or closed. */
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import { findAgent } from "../../src/agents/list.ts";
import { entryMarkdown } from "../../src/domain/chat/markdown.ts";
import { nameOf } from "../../src/domain/chat/record.ts";
import { excerptOf, indexQuery, wordsOf } from "../../src/domain/chat/search.ts";
import type { ChatHit } from "../../src/domain/chat/state.ts";
import { limits } from "../../src/domain/limits.ts";
import type { SessionId } from "../../src/domain/session/session.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { paragraphs } from "../../src/domain/text/paragraphs.ts";
import { refuse } from "./refusals.ts";
import type { Tables } from "./tables.ts";

const HISTORY_MESSAGES = 200;

/** Words of one or two letters are in no index, so they are looked for only in this many of the latest entries. */
const MOST_READ_ENTRIES = 5000;

export function makeArchive(tables: Tables, isOpen: (id: SessionId) => boolean) {
  const load = Effect.fnUntraced(function* (id: SessionId) {
    const row = yield* tables.find(id);
    if (row === undefined) {
      return yield* refuse(`There is no chat "${oneLine(id, 40)}". Run \`ember chat list\`.`);
    }
    return Option.isSome(row.record)
      ? row.record.value
      : yield* refuse(`Chat ${id} was stored by a newer Ember. Install the latest.`);
  });

  const list = Effect.map(tables.all, (rows) =>
    rows.flatMap(({ id, turns, updatedAt, record }) => {
      if (Option.isNone(record) || (turns === 0 && !isOpen(id))) {
        return [];
      }
      const { agent, cwd } = record.value;
      return [{ id, name: nameOf(record.value), agent, cwd, turns, isOpen: isOpen(id), updatedAt }];
    }),
  );

  const search = Effect.fnUntraced(function* (query: string, only?: SessionId) {
    const words = wordsOf(query);
    const names = new Map<SessionId, string>();
    const hits: ChatHit[] = [];
    let before = words.length === 0 ? 0 : Number.MAX_SAFE_INTEGER;

    for (let read = 0; before > 0 && read < MOST_READ_ENTRIES && hits.length < limits.chatHits; ) {
      const rows = yield* tables.matching(indexQuery(words), only, before, limits.chatPageEntries);
      for (const { chat: session, record: entry } of rows) {
        const excerpt = excerptOf(entry, words);
        if (excerpt !== null) {
          const name = names.get(session) ?? nameOf(yield* load(session));
          const { id, kind, at } = entry;
          names.set(session, name);
          hits.push({ session, name, isOpen: isOpen(session), entry: id, kind, at, excerpt });
        }
      }
      before = rows.at(-1)?.position ?? 0;
      read += rows.length;
      yield* Effect.yieldNow;
    }
    return hits.slice(0, limits.chatHits);
  });

  const markdown = Effect.fnUntraced(function* (id: SessionId) {
    const record = yield* load(id);
    const name = nameOf(record);
    const agent = findAgent(record.agent)?.name ?? record.agent;
    const entries = yield* tables.between(id, 1, Number.MAX_SAFE_INTEGER);
    const parts = [`# ${name}`, ...entries.map((entry) => entryMarkdown(entry, agent))];
    return { name, markdown: `${paragraphs(...parts)}\n` };
  });

  const history = (id: SessionId) =>
    Effect.map(tables.messages(id, HISTORY_MESSAGES), (entries) => {
      const typed = entries.flatMap((entry) =>
        entry.kind === "user" && entry.from === "composer" ? entry.text : [],
      );
      return [...new Set(typed.filter(Boolean))];
    });

  return { load, list, search, markdown, history };
}
