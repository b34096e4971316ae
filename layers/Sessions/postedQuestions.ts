// How a question that was posted from outside a driver shows on its session.
import type { DriverState, PostedQuestion } from "../../services/Sessions.ts";
import type { OpenQuestion } from "../../src/domain/delivery/inbox.ts";
import type { SessionId } from "../../src/domain/session/session.ts";
import type { State } from "../../src/domain/status/status.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";

/** What a driver says in these states must be dealt with before an answer could be delivered. */
const STRONGER: ReadonlyArray<State> = ["question", "error", "exited"];

const REASON_CHARACTERS = 200;

export function withPostedQuestion(state: DriverState, posted: PostedQuestion | undefined): DriverState {
  if (posted === undefined || STRONGER.includes(state.status.state)) {
    return state;
  }

  const { text, options, since } = posted;
  const shown = { state: "question", reason: oneLine(text, REASON_CHARACTERS), source: "panel" } as const;
  return {
    ...state,
    status: { ...shown, since },
    question: { kind: "choice", text, detail: "", options: options.map((label) => ({ label, keys: [] })) },
    changes: [...state.changes, { ...shown, time: since, evidence: `Question ${posted.id} is unanswered` }],
  };
}

export function toOpenQuestion(posted: PostedQuestion, session: SessionId): OpenQuestion {
  return { ...posted, session, kind: "choice", detail: "", forPeopleOnly: false, onPanel: true };
}
