import type { Question } from "./question.ts";
import type { State, StatusSource } from "./status.ts";

/** What one kind of signal says that the state is. */
export interface Verdict {
  readonly state: State;
  readonly reason: string;
  readonly source: StatusSource;
  readonly evidence: string;
  readonly question?: Question;
}
