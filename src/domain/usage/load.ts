import * as Schema from "effect/Schema";
import { SessionId } from "../session/session.ts";

/** CPU is a share of the whole machine, here and for a session, so that the parts add up. */
export const MachineLoad = Schema.Struct({
  cpuPercent: Schema.NullOr(Schema.Finite),
  /** Without what the system would give back at once, such as its caches. */
  memoryBytes: Schema.Finite,
  totalMemoryBytes: Schema.Finite,
});
export type MachineLoad = typeof MachineLoad.Type;

/** Memory is the sum of resident sizes, so pages that processes share count for each. */
export const TreeLoad = Schema.Struct({ cpuPercent: Schema.Finite, memoryBytes: Schema.Finite });
export type TreeLoad = typeof TreeLoad.Type;

export const LoadReport = Schema.Struct({
  ...MachineLoad.fields,
  /** With its headless runs, and without the window. */
  host: Schema.NullOr(TreeLoad),
  sessions: Schema.Array(
    Schema.Struct({ id: SessionId, name: Schema.String, load: Schema.NullOr(TreeLoad) }),
  ),
});
export type LoadReport = typeof LoadReport.Type;

/** The figure to show, in steps. It stays until the true one is a whole step away, so a wavering one is still. */
export function steadyPercent(shown: number | null, measured: number, step: number): number {
  return shown !== null && Math.abs(measured - shown) < step ? shown : Math.round(measured / step) * step;
}
