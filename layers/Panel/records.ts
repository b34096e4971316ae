import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { type Statement, Store } from "../../services/Store.ts";
import { PanelState } from "../../src/domain/panel/panel.ts";
import { SessionId } from "../../src/domain/session/session.ts";

const PanelRow = Schema.Struct({ state: Schema.fromJsonString(PanelState) });
const SessionRow = Schema.Struct({ session: SessionId });
const ContentRow = Schema.Struct({ content: Schema.String });

export interface Content {
  readonly document: string;
  readonly text: string;
}

/** The tables `panels` and `panel_contents`. A trigger deletes their rows with the session's. */
export const makePanelRecords = Effect.gen(function* () {
  const store = yield* Store;

  function save(panel: PanelState, content?: Content) {
    const { session, documents } = panel;
    const kept = JSON.stringify(documents.map(({ id }) => id));
    const statements: Statement[] = [
      ["INSERT OR REPLACE INTO panels (session, state) VALUES (?, ?)", session, JSON.stringify(panel)],
      [
        "DELETE FROM panel_contents WHERE session = ? AND document NOT IN (SELECT value FROM json_each(?))",
        ...[session, kept],
      ],
    ];
    if (content !== undefined) {
      statements.push([
        "INSERT OR REPLACE INTO panel_contents (document, session, content) VALUES (?, ?, ?)",
        ...[content.document, session, content.text],
      ]);
    }
    return store.write(...statements);
  }

  return {
    save,
    all: Effect.map(store.select(PanelRow, ["SELECT state FROM panels"]), (rows) =>
      rows.map((row) => row.state),
    ),
    sessions: Effect.map(store.select(SessionRow, ["SELECT session FROM panels"]), (rows) =>
      rows.map((row) => row.session),
    ),
    content: (document: string) =>
      store
        .select(ContentRow, ["SELECT content FROM panel_contents WHERE document = ?", document])
        .pipe(Effect.map(([row]) => row?.content)),
  };
});

export type PanelRecords = Effect.Success<typeof makePanelRecords>;
