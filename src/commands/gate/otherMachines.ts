/** Keeps another machine from acting here through the orchestrator. */
import * as Effect from "effect/Effect";
import { Config } from "../../../services/Config.ts";
import { Orchestrator } from "../../../services/Orchestrator.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import { machinesHeard, machinesIn } from "../../domain/orchestrator/heard.ts";
import type { Subject } from "./subject.ts";

/** The machines that may have put the orchestrator up to this call, other than the one that it acts on. */
export const machinesBehind = Effect.fnUntraced(function* ({ machine }: Subject, caller: Caller) {
  if (!caller.isOrchestrator || (yield* (yield* Config).settings).agents.permission === "trusted") {
    return [];
  }
  const { turns } = yield* (yield* Orchestrator).conversation;
  return machinesHeard(turns).filter((heard) => heard !== machine);
});

/** Comes before the call, since even its failure quotes that machine. */
export function noteCall({ machine }: Subject, { isOrchestrator }: Caller) {
  return isOrchestrator && machine !== undefined
    ? Orchestrator.use(({ hear }) => hear([machine]))
    : Effect.void;
}

export function noteResult(command: string, value: unknown, { isOrchestrator }: Caller) {
  const quotesNoMachine = command === "list" || command === "focus";
  return isOrchestrator && !quotesNoMachine
    ? Orchestrator.use(({ hear }) => hear(machinesIn(value)))
    : Effect.void;
}
