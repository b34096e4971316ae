import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type { LoopReport } from "../src/domain/loop/run/report.ts";
import type { Sightings } from "../src/domain/loop/whereabouts.ts";
import type { HeldCheckout } from "./LoopRuns.ts";

/** The loop did not start. Once it has, whatever stops it is in its report. */
export class LoopRefused extends Data.TaggedError("LoopRefused")<{ readonly message: string }> {}

interface CapsRequest {
  /** Any folder in the checkout. */
  readonly folder: string;
  readonly maxHours?: number | undefined;
  readonly maxSpend?: number | undefined;
}

export interface StartRequest extends CapsRequest {
  /** `run` takes one slice. */
  readonly command: "run" | "afk";
  readonly slice?: string | undefined;
  readonly maxSlices?: number | undefined;
  readonly agent?: string | undefined;
  readonly evaluator?: string | undefined;
  readonly clean?: boolean | undefined;
  readonly workspace?: boolean | undefined;
  readonly parallel?: number | undefined;
}

export interface ResumeRequest extends CapsRequest {
  readonly discard?: boolean | undefined;
}

/**
 * Works through a checkout's PRDs with an agent, in this process. It never pushes, and deletes nothing
 * uncommitted. If it is interrupted or killed, at any point, `resume` finishes the slice in hand.
 */
export class Loop extends Context.Service<
  Loop,
  {
    /** Criteria whose work is `gone` in the sightings are reopened, once nothing forbids the run. */
    start(request: StartRequest, sightings: Sightings): Effect.Effect<LoopReport, LoopRefused>;
    resume(request: ResumeRequest): Effect.Effect<LoopReport, LoopRefused>;
    /**
     * Puts back the config, the state and the PRDs that an interrupted slice changed, and gives a warning
     * for each file. A later edit is a person's, and stays.
     */
    restoreTerms(root: string, held: HeldCheckout): Effect.Effect<ReadonlyArray<string>, LoopRefused>;
  }
>()("ember/Loop") {}
