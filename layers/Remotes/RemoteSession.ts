import { randomUUID } from "node:crypto";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import {
  AnswerFailed,
  type BriefFailed,
  type Dialogs,
  type Driver,
  type DriverHost,
  type DriverState,
  NoRecipient,
  type ReportProgress,
} from "../../services/Sessions.ts";
import type { OpenQuestion } from "../../src/domain/delivery/inbox.ts";
import { cleanBrief } from "../../src/domain/delivery/typing.ts";
import { type Reply, ShownQuestion } from "../../src/domain/overview/glimpse.ts";
import type { Author } from "../../src/domain/panel/panel.ts";
import { unqualified } from "../../src/domain/remote/ids.ts";
import type { LinkRequest, SessionReport } from "../../src/domain/remote/protocol.ts";
import { withoutControls } from "../../src/domain/remote/received.ts";
import { Card } from "../../src/domain/session/session.ts";
import type { Connector } from "./Connector.ts";
import { deliver } from "./deliver.ts";

/** Enough to draw its card, grey, until the machine is reached. */
export const SavedRemote = Schema.Struct({
  version: Schema.Literal(1),
  name: Card.fields.name,
  cwd: Card.fields.cwd,
  agent: Card.fields.agent,
  panes: Card.fields.panes,
  layout: Card.fields.layout,
  chat: Card.fields.chat,
});
export type SavedRemote = typeof SavedRemote.Type;

/** The far end keeps the order, and knows which agent a brief is for. */
const RECIPIENT = "agent";

/** What waits for these must not hang on a link that has gone quiet. */
const NUDGE_PATIENCE = "5 seconds";

const Screen = Schema.Struct({ text: Schema.String });

export interface RemoteSessionParts {
  readonly host: DriverHost;
  readonly connector: Connector;
  /** Until there is a report. */
  readonly saved: SavedRemote;
  /** Waits until cards and panels show all that has been heard. */
  readonly catchUp: Effect.Effect<void>;
  readonly discard: Effect.Effect<void>;
  watchedChanged(): void;
  fork(effect: Effect.Effect<void>): unknown;
}

export function savedOf({
  name,
  cwd,
  agent,
  panes,
  layout,
  chat,
}: Omit<SavedRemote, "version">): SavedRemote {
  return { version: 1, name, cwd, agent, panes, layout, ...(chat && { chat }) };
}

/** The driver of a session on another machine. It keeps the last report, and a lost link changes only `remote`. */
export class RemoteSession implements Driver {
  isWatched = false;
  readonly discard: Effect.Effect<void>;
  readonly #parts: RemoteSessionParts;
  readonly #farId: string;
  readonly #revivedAt = Date.now();
  /** The keys of answers that the far end has already sent as briefs, by those briefs' text. */
  readonly #sentAhead = new Map<string, string>();
  #report: SessionReport | undefined;

  constructor(parts: RemoteSessionParts, report: SessionReport | undefined) {
    this.#parts = parts;
    this.#farId = unqualified(parts.host.id);
    this.#report = report;
    this.discard = parts.discard;
  }

  take(report: SessionReport | undefined): void {
    this.#report = report ?? this.#report;
    this.#parts.host.changed();
  }

  state(): DriverState {
    const { connector, saved } = this.#parts;
    const link = { machine: connector.record.name, link: connector.state };
    if (this.#report === undefined) {
      const { version: _version, ...shown } = saved;
      const status = { state: "idle", reason: "Not heard from yet", source: "process" } as const;
      const unknown = { unread: false, question: null, prompt: "starting", changes: [] } as const;
      return { ...shown, ...unknown, status: { ...status, since: this.#revivedAt }, remote: link };
    }

    const { card, prompt, changes, questions } = this.#report;
    const { id: _id, givenName: _givenName, parent: _parent, ...shown } = card;
    const asked = questions.find(({ isApproval }) => isApproval);
    const approval = asked && {
      id: asked.id,
      text: asked.text,
      detail: asked.detail,
      options: asked.options,
    };
    return { ...shown, prompt, changes, remote: { ...link, ...(approval && { approval }) } };
  }

  saved(): SavedRemote {
    return this.#report === undefined ? this.#parts.saved : savedOf(this.#report.card);
  }

  read(lines?: number): Effect.Effect<string> {
    const input = { session: this.#farId, ...(lines !== undefined && { lines }) };
    return this.#run(Screen, "read", input).pipe(
      Effect.map(({ text }) => withoutControls(text) as string),
      Effect.orElseSucceed(() => ""),
    );
  }

  get settle(): Effect.Effect<void> {
    return this.#nudge("settle");
  }

  get wake(): Effect.Effect<void> {
    // A session that was reopened here is first reopened there.
    return Effect.suspend(() =>
      Effect.andThen(this.#report ? Effect.void : this.#parts.catchUp, this.#nudge("wake")),
    );
  }

  setWatched(watched: boolean): void {
    this.isWatched = watched;
    this.#parts.watchedChanged();
  }

  markSeen(): void {
    this.#parts.fork(Effect.ignore(this.#run(Schema.Unknown, "seen", { session: this.#farId })));
  }

  hasPersonsPane(): boolean {
    return this.#report?.hasPersonsPane ?? false;
  }

  lastReply(): Reply | null {
    return this.#report?.reply ?? null;
  }

  get recipient(): Effect.Effect<string, NoRecipient> {
    return Effect.suspend(() => {
      const { connector } = this.#parts;
      const unlinked = Effect.suspend(() => {
        const message = `${connector.record.name} is not connected, and no agent was running in that session. Try again when it is back.`;
        return this.state().agent === null ? Effect.fail({ message }) : Effect.void;
      });
      const asked = connector.link?.call({ kind: "recipient", session: this.#farId });
      return (asked === undefined ? unlinked : Effect.catchTag(asked, "LinkLost", () => unlinked)).pipe(
        Effect.mapBoth({
          onSuccess: () => RECIPIENT,
          onFailure: ({ message }) => new NoRecipient({ message }),
        }),
      );
    });
  }

  deliver(
    _recipient: string,
    text: string,
    report: ReportProgress,
  ): Effect.Effect<string | null, BriefFailed> {
    return Effect.suspend(() => {
      const { connector, catchUp } = this.#parts;
      const key = this.#sentAhead.get(text) ?? randomUUID();
      this.#sentAhead.delete(text);
      // A job looks at the panel next, for a question that the turn has left there.
      return Effect.tap(deliver({ connector, key, session: this.#farId, text, report }), () => catchUp);
    });
  }

  questions(): ReadonlyArray<OpenQuestion> {
    return this.#report?.questions ?? [];
  }

  answer(question: string, option: number): Effect.Effect<void, AnswerFailed> {
    return this.#answering("answer", { question: unqualified(question), option: `#${option + 1}` });
  }

  relayAnswer(
    question: string,
    answer: string,
    author: Author,
    brief: string,
  ): Effect.Effect<boolean, AnswerFailed> {
    const key = randomUUID();
    return this.#ask(Schema.Boolean, {
      kind: "answerPanel",
      key,
      question: unqualified(question),
      answer,
      author,
    }).pipe(
      Effect.tap((wasTaken) => Effect.sync(() => wasTaken || this.#sentAhead.set(cleanBrief(brief), key))),
      Effect.mapError(({ message }) => new AnswerFailed({ message })),
    );
  }

  readonly dialogs: Dialogs = {
    screen: (question) =>
      this.#run(ShownQuestion, "question show", { question: unqualified(question) }).pipe(
        Effect.map(({ screen }) => screen),
        Effect.timeout(NUDGE_PATIENCE),
        Effect.orElseSucceed(() => null),
      ),
    press: (question, key, view) =>
      this.#answering("question press", { question: unqualified(question), key, ...(view && { view }) }),
  };

  #answering(command: string, input: Schema.Json): Effect.Effect<void, AnswerFailed> {
    return this.#run(Schema.Unknown, command, input).pipe(
      Effect.mapBoth({
        onSuccess: () => undefined,
        onFailure: ({ message }) => new AnswerFailed({ message }),
      }),
    );
  }

  #nudge(kind: "wake" | "settle"): Effect.Effect<void> {
    return Effect.ignore(
      Effect.timeout(this.#ask(Schema.Unknown, { kind, session: this.#farId }), NUDGE_PATIENCE),
    );
  }

  /** Whoever asked has already been let through by this machine's gate. */
  #run<Value>(result: Schema.Codec<Value, unknown>, command: string, input: Schema.Json) {
    return this.#ask(result, { kind: "run", command, input, asker: { kind: "person" } });
  }

  #ask<Value>(result: Schema.Codec<Value, unknown>, request: LinkRequest) {
    return Effect.flatMap(this.#parts.connector.requireLink, (link) => link.ask(result, request));
  }
}
