/** What the host and its deputy say to each other, as lines of JSON. */
import type { Finished, Launch, RunOptions } from "../../services/Processes.ts";

export interface Errand {
  readonly launch: Launch;
  readonly timeoutMilliseconds: number;
  readonly options: RunOptions | undefined;
  readonly mark: string;
}

/** With no errand, it calls off the one of that id. That one is answered all the same, once its tree has ended. */
export interface Order {
  readonly id: number;
  readonly errand?: Errand;
}

export type Outcome = { readonly finished: Finished } | { readonly failure: string };

export type Reply = "ready" | { readonly id: number; readonly outcome: Outcome };
