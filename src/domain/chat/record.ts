/** A chat as `state.db` keeps it, besides its entries. It holds no environment. */
import * as Schema from "effect/Schema";
import { SessionId } from "../session/session.ts";
import { lastName } from "../text/lastName.ts";
import { oneLine } from "../text/oneLine.ts";
import { ChatOffer, noOffer } from "./capabilities.ts";
import { Mark } from "./entry.ts";
import { Draft, noDraft, Queued } from "./state.ts";
import { retryMessage } from "./wording.ts";

const TITLE_CHARACTERS = 48;

/** A turn that has no end yet. One that is found after a restart was cut short. */
export const OpenTurn = Schema.Struct({
  message: Draft,
  startedAt: Schema.Finite,
  checkpoint: Schema.NullOr(Schema.String),
  /** The agent has begun on it. */
  hasOutput: Schema.Boolean,
});
export type OpenTurn = typeof OpenTurn.Type;

export const ChatRecord = Schema.Struct({
  version: Schema.Literal(1),
  agent: Schema.String,
  cwd: Schema.String,
  /** The start of its first message. */
  title: Schema.NullOr(Schema.String),
  givenName: Schema.NullOr(Schema.String),
  /** Set once the CLI has something to resume. */
  conversation: Schema.NullOr(Schema.String),
  /** For a branch that has no conversation of its own yet: what to copy. */
  branchOf: Schema.NullOr(Mark),
  planning: Schema.Boolean,
  /** For a sub-agent in plan mode: the session whose plan it waits for. It proposes none of its own. */
  plansFor: Schema.NullOr(SessionId),
  /** What the user chose. */
  model: Schema.NullOr(Schema.String),
  thinking: Schema.NullOr(Schema.String),
  /** As it was last reported, so that the pickers need no process. */
  offer: ChatOffer,
  draft: Draft,
  queue: Schema.Array(Queued),
  openTurn: Schema.NullOr(OpenTurn),
  error: Schema.NullOr(Schema.String),
  /** What `chat retry` sends. */
  retry: Schema.NullOr(Draft),
  /** What the model is to be told with the next message. */
  untold: Schema.Array(Schema.String),
});
export type ChatRecord = typeof ChatRecord.Type;

export function newRecord(agent: string, cwd: string): ChatRecord {
  return {
    version: 1,
    agent,
    cwd,
    title: null,
    givenName: null,
    conversation: null,
    branchOf: null,
    planning: false,
    plansFor: null,
    model: null,
    thinking: null,
    offer: noOffer,
    draft: noDraft,
    queue: [],
    openTurn: null,
    error: null,
    retry: null,
    untold: [],
  };
}

export function titleOf(message: string): string | null {
  return oneLine(message.slice(0, TITLE_CHARACTERS * 10), TITLE_CHARACTERS) || null;
}

export function nameOf({ givenName, title, cwd }: ChatRecord): string {
  return givenName ?? title ?? oneLine(lastName(cwd), TITLE_CHARACTERS);
}

/** An agent that had begun must not do it all twice. */
export function retryOf({ message, hasOutput }: OpenTurn): Draft {
  const isAsItWas = !hasOutput && (message.text !== "" || message.images.length > 0);
  return isAsItWas ? message : { ...message, text: retryMessage(message.text) };
}
