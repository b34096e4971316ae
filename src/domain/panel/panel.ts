import * as Schema from "effect/Schema";
import { SessionId } from "../session/session.ts";

export const Format = Schema.Literals(["markdown", "mermaid", "code", "diff", "html"]);
export type Format = typeof Format.Type;

/** Only what a person pushed may run a command in a plain shell. */
export const Author = Schema.Literals(["person", "agent"]);
export type Author = typeof Author.Type;

export const PanelQuestion = Schema.Struct({
  text: Schema.String,
  options: Schema.Array(Schema.String),
  state: Schema.Literals(["open", "answered", "dismissed"]),
  answer: Schema.NullOr(Schema.String),
  /** The brief that carries the answer. Null if a call that was waiting took it. */
  brief: Schema.optionalKey(Schema.NullOr(Schema.String)),
});
export type PanelQuestion = typeof PanelQuestion.Type;

/** One entry of a panel's history, without its content. It is stored as JSON, so new keys are optional. */
export const PanelDocument = Schema.Struct({
  id: Schema.String,
  title: Schema.String,
  format: Schema.Union([Format, Schema.Literal("website")]),
  /** Of a code listing. */
  language: Schema.String,
  author: Author,
  /** In epoch milliseconds. */
  shownAt: Schema.Finite,
  bytes: Schema.Int,
  /** A website's address. */
  address: Schema.NullOr(Schema.String),
  mayUseNetwork: Schema.Boolean,
  question: Schema.NullOr(PanelQuestion),
  /** Set for a copy of another machine's document. It changes when the original is replaced. */
  copyOf: Schema.optionalKey(Schema.String),
});
export type PanelDocument = typeof PanelDocument.Type;

export const PanelState = Schema.Struct({
  session: SessionId,
  /** Oldest first. */
  documents: Schema.Array(PanelDocument),
  current: Schema.NullOr(Schema.String),
  isOpen: Schema.Boolean,
  /** The documents that no window has shown since they last changed. */
  unseen: Schema.Array(Schema.String),
});
export type PanelState = typeof PanelState.Type;

/** A panel as a window gets it. */
export const ServedPanel = Schema.Struct({
  ...PanelState.fields,
  /** Where the current document is served. It changes whenever the frame must load again. */
  url: Schema.NullOr(Schema.String),
});
export type ServedPanel = typeof ServedPanel.Type;

export function isAsking(document: PanelDocument): boolean {
  return document.question?.state === "open";
}

export function currentDocument({ documents, current }: PanelState): PanelDocument | undefined {
  return documents.find(({ id }) => id === current);
}
