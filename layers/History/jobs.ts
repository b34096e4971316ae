import type { History } from "../../services/History.ts";
import type { HistorySource } from "../../src/domain/history/format.ts";

type Service = History["Service"];

export type Job = {
  [Method in keyof Service]: {
    readonly method: Method;
    readonly source: HistorySource;
    readonly argument: Parameters<Service[Method]>[1];
  };
}[keyof Service];

/** A thread has one job at a time, so an answer needs no id. */
export type Answer = { readonly value: unknown } | { readonly error: string };
