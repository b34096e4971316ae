import type * as Effect from "effect/Effect";
import type { PortHolder } from "../../src/domain/port/holder.ts";
import type { Listener } from "../../src/domain/port/socketTables.ts";

export interface ListeningProcess extends Omit<PortHolder, "port" | "name"> {
  readonly parent: number;
  readonly program: string;
}

/** How one kind of system tells who listens where. */
export interface PortSystem {
  readonly listeners: Effect.Effect<ReadonlyArray<Listener>>;
  /** The processes behind some of those listeners. */
  processesOf(listeners: ReadonlyArray<Listener>): Effect.Effect<ReadonlyArray<ListeningProcess>>;
}
