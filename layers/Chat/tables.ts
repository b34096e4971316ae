/** The chats' tables in `state.db`. */
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { type Statement, Store } from "../../services/Store.ts";
import { Entry } from "../../src/domain/chat/entry.ts";
import { ChatRecord } from "../../src/domain/chat/record.ts";
import { searchedText } from "../../src/domain/chat/search.ts";
import { SessionId } from "../../src/domain/session/session.ts";

const ChatRow = Schema.Struct({
  id: SessionId,
  turns: Schema.Int,
  updatedAt: Schema.Finite,
  record: Schema.String,
});
const EntryRow = Schema.Struct({
  position: Schema.Int,
  chat: SessionId,
  record: Schema.fromJsonString(Entry),
});
const ImageRow = Schema.Struct({ mediaType: Schema.String, data: Schema.String });

const readRecord = Schema.decodeUnknownOption(Schema.fromJsonString(ChatRecord));

const POSITION = "(SELECT position FROM chat_entries WHERE chat = ? AND id = ?)";

export function chatStatement(id: SessionId, record: ChatRecord, last: Entry | undefined, now: number) {
  return [
    "INSERT OR REPLACE INTO chats (id, turns, updated_at, record) VALUES (?, ?, ?, ?)",
    ...[id, last?.turn ?? 0, last?.at ?? now, JSON.stringify(record)],
  ] satisfies Statement;
}

export function entryStatements(chat: SessionId, entry: Entry): ReadonlyArray<Statement> {
  const row: Statement = [
    `INSERT INTO chat_entries (chat, id, turn, kind, record) VALUES (?, ?, ?, ?, ?)
     ON CONFLICT (chat, id) DO UPDATE SET kind = excluded.kind, record = excluded.record`,
    ...[chat, entry.id, entry.turn, entry.kind, JSON.stringify(entry)],
  ];
  const text = searchedText(entry);
  const words: Statement = [
    `INSERT OR REPLACE INTO chat_words (rowid, text) VALUES (${POSITION}, ?)`,
    ...[chat, entry.id, text],
  ];
  return text === "" ? [row] : [row, words];
}

export function copyImages(from: SessionId, to: SessionId, ids: ReadonlyArray<string>): Statement {
  return [
    `INSERT OR IGNORE INTO chat_images SELECT ?, id, media_type, data FROM chat_images
     WHERE chat = ? AND id IN (SELECT value FROM json_each(?))`,
    ...[to, from, JSON.stringify(ids)],
  ];
}

export const makeTables = Effect.gen(function* () {
  const store = yield* Store;

  /** The record is none for one that a newer Ember wrote. */
  const chats = (condition: string, ...values: string[]) =>
    store
      .select(ChatRow, [
        `SELECT id, turns, updated_at AS updatedAt, record FROM chats ${condition}`,
        ...values,
      ])
      .pipe(Effect.map((rows) => rows.map((row) => ({ ...row, record: readRecord(row.record) }))));

  const rows = ([condition, ...values]: Statement) =>
    store.select(EntryRow, [`SELECT position, chat, record FROM chat_entries ${condition}`, ...values]);

  const entries = (statement: Statement) =>
    Effect.map(rows(statement), (found) => found.map(({ record }) => record));

  const index = Effect.fnUntraced(
    function* (chat: SessionId) {
      const all = yield* entries(["WHERE chat = ?", chat]);
      yield* store.write(...all.flatMap((entry) => entryStatements(chat, entry)));
    },
    Effect.ignore({ log: true }),
  );

  // A repair of the database brings back the entries, and not their index.
  if ((yield* store.trouble)?.kind === "repaired") {
    for (const { id } of yield* Effect.orElseSucceed(chats(""), () => [])) {
      yield* index(id);
    }
  }

  return {
    write: store.write,
    all: chats("ORDER BY updated_at DESC"),
    find: (id: SessionId) => Effect.map(chats("WHERE id = ?", id), ([row]) => row),

    /** Both ends are included. */
    between: (chat: SessionId, first: number, last: number) =>
      entries(["WHERE chat = ? AND id BETWEEN ? AND ? ORDER BY id", chat, first, last]),

    lastTurn: (chat: SessionId) =>
      entries([
        `WHERE chat = ?1 AND turn = (SELECT turn FROM chat_entries WHERE chat = ?1 ORDER BY id DESC LIMIT 1)
         ORDER BY id`,
        chat,
      ]),

    /** The last end of a turn from `first` to `last`. */
    end: (chat: SessionId, first: number, last: number) =>
      entries([
        "WHERE kind = 'end' AND chat = ? AND turn BETWEEN ? AND ? ORDER BY turn DESC LIMIT 1",
        ...[chat, first, last],
      ]).pipe(Effect.map((found) => found.find((entry) => entry.kind === "end"))),

    /** This chat's first, and the latest first. */
    messages: (chat: SessionId, count: number) =>
      entries([
        `WHERE position IN (
           SELECT position FROM chat_entries WHERE kind = 'user' ORDER BY chat = ?1 DESC, position DESC LIMIT ?2
         ) ORDER BY chat = ?1 DESC, position DESC`,
        ...[chat, count],
      ]),

    /** The latest first. With an empty `query`, whatever is indexed. */
    matching: (query: string, chat: SessionId | undefined, before: number, count: number) =>
      rows([
        `WHERE position IN (
           SELECT chat_words.rowid FROM chat_words CROSS JOIN chat_entries ON position = chat_words.rowid
           WHERE ${query === "" ? "?1 = ''" : "chat_words MATCH ?1"}
             AND chat_words.rowid < ?2 AND (?3 IS NULL OR chat = ?3)
           ORDER BY chat_words.rowid DESC LIMIT ?4
         ) ORDER BY position DESC`,
        ...[query, before, chat ?? null, count],
      ]),

    image: (chat: SessionId, id: string) =>
      store
        .select(ImageRow, [
          "SELECT media_type AS mediaType, data FROM chat_images WHERE chat = ? AND id = ?",
          ...[chat, id],
        ])
        .pipe(Effect.map(([image]) => image)),

    keepImage: (chat: SessionId, id: string, { mediaType, data }: typeof ImageRow.Type) =>
      store.write(["INSERT OR IGNORE INTO chat_images VALUES (?, ?, ?, ?)", chat, id, mediaType, data]),

    /** Those that were pasted, and then neither sent nor left in `kept`. */
    dropUnusedImages: (chat: SessionId, kept: ReadonlyArray<string>) =>
      store.write([
        `DELETE FROM chat_images WHERE chat = ?1 AND id NOT IN (SELECT value FROM json_each(?2))
         AND id NOT IN (
           SELECT value FROM chat_entries, json_each(record, '$.images') WHERE kind = 'user' AND chat = ?1
         )`,
        ...[chat, JSON.stringify(kept)],
      ]),

    erase: (chat: SessionId) =>
      store.write(
        ["DELETE FROM chat_words WHERE rowid IN (SELECT position FROM chat_entries WHERE chat = ?)", chat],
        ["DELETE FROM chat_entries WHERE chat = ?", chat],
        ["DELETE FROM chat_images WHERE chat = ?", chat],
        ["DELETE FROM chats WHERE id = ?", chat],
      ),
  };
});

export type Tables = Effect.Success<typeof makeTables>;
