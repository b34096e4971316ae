import * as Effect from "effect/Effect";
import type { Located } from "../../services/Panel.ts";
import type { PostedQuestion, Sessions } from "../../services/Sessions.ts";
import type { StoreFailed } from "../../services/Store.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import { emptyPanel } from "../../src/domain/panel/history.ts";
import {
  currentDocument,
  isAsking,
  type PanelState,
  type ServedPanel,
} from "../../src/domain/panel/panel.ts";
import type { SessionId } from "../../src/domain/session/session.ts";
import type { Addresses } from "./Addresses.ts";
import type { Content, PanelRecords } from "./records.ts";

function postedQuestions({ documents }: PanelState): PostedQuestion[] {
  return documents.filter(isAsking).map(({ id, shownAt, question }) => ({
    id,
    text: question?.text ?? "",
    options: question?.options ?? [],
    since: shownAt,
  }));
}

/** Every panel that is stored. That of a closed session waits here for `reopen`, out of everyone's reach. */
export class Shelf {
  readonly changes = new Emitter<void>();
  private readonly panels = new Map<SessionId, PanelState>();
  private readonly records: PanelRecords;
  private readonly addresses: Addresses;
  private readonly sessions: Sessions["Service"];
  private openIds: ReadonlyArray<SessionId> = [];

  constructor(records: PanelRecords, addresses: Addresses, sessions: Sessions["Service"]) {
    this.records = records;
    this.addresses = addresses;
    this.sessions = sessions;
  }

  load(): Effect.Effect<void, StoreFailed> {
    return Effect.flatMap(this.records.all, (all) =>
      Effect.forEach(all, (panel) => this.take(panel), { discard: true }),
    );
  }

  get(session: SessionId): PanelState {
    return this.panels.get(session) ?? emptyPanel(session);
  }

  find(id: string): Effect.Effect<Located | undefined> {
    return Effect.map(this.sessions.list, (open) =>
      open
        .flatMap(({ id: session }) => this.get(session).documents.map((document) => ({ session, document })))
        .find(({ document }) => document.id === id),
    );
  }

  /** Nothing changes unless it could be stored. */
  put(panel: PanelState, content?: Content): Effect.Effect<void, StoreFailed> {
    return Effect.uninterruptible(
      Effect.flatMap(this.records.save(panel, content), () => this.take(panel, content)),
    );
  }

  served(): ReadonlyArray<ServedPanel> {
    return this.openIds.flatMap((session) => {
      const panel = this.panels.get(session);
      const shown = panel && currentDocument(panel);
      const url = shown && shown.bytes > 0 ? this.addresses.wrapperUrl(shown.id) : null;
      return panel ? [{ ...panel, url }] : [];
    });
  }

  /** Also forgets the panels whose rows have gone with their session's. */
  followSessions(ids: ReadonlyArray<SessionId>): Effect.Effect<void, StoreFailed> {
    if (ids.join() === this.openIds.join()) {
      return Effect.void;
    }
    this.openIds = ids;
    this.changes.emit();

    return Effect.flatMap(this.records.sessions, (stored) => {
      const gone = [...this.panels.keys()].filter((id) => !ids.includes(id) && !stored.includes(id));
      const forget = (id: SessionId) => Effect.map(this.take(emptyPanel(id)), () => this.panels.delete(id));
      return Effect.forEach(gone, forget, { discard: true });
    });
  }

  private take(panel: PanelState, content?: Content): Effect.Effect<void> {
    for (const old of this.get(panel.session).documents) {
      const next = panel.documents.find(({ id }) => id === old.id);
      if (old.id === content?.document || old.mayUseNetwork !== next?.mayUseNetwork) {
        this.addresses.revoke(old.id);
      }
    }
    this.panels.set(panel.session, panel);
    this.changes.emit();
    return this.sessions.postQuestions(panel.session, postedQuestions(panel));
  }
}
