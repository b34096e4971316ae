/** A slice that is being worked on: its journal, and the checkout that it changes. */
import * as Effect from "effect/Effect";
import type { LoopRefused } from "../../services/Loop.ts";
import type { ActivityLine } from "../../src/domain/loop/run/activity.ts";
import { addCost, type Journal, subjectOf } from "../../src/domain/loop/run/journal.ts";
import type { Attempt } from "../../src/domain/loop/run/report.ts";
import type { Checkout } from "./Checkout.ts";
import type { Run } from "./Run.ts";

export class SliceInHand {
  readonly run: Run;
  readonly checkout: Checkout;
  #journal: Journal;
  #lastLook: number;

  constructor(run: Run, checkout: Checkout, journal: Journal) {
    this.run = run;
    this.checkout = checkout;
    this.#journal = journal;
    this.#lastLook = run.milliseconds();
  }

  get journal(): Journal {
    return this.#journal;
  }

  get id(): string {
    return this.#journal.sliceId;
  }

  get title(): string {
    const { slice, criteria } = subjectOf(this.#journal);
    return slice.title || (criteria[0]?.text ?? slice.id);
  }

  /** Once this has returned, the change survives a kill. */
  save(change: Partial<Journal> = {}): Effect.Effect<void, LoopRefused> {
    return Effect.suspend(() => {
      const look = this.run.milliseconds();
      const { milliseconds, completedAt } = this.#journal;
      const taken = completedAt === null ? look - this.#lastLook : 0;
      this.#lastLook = look;
      this.#journal = { ...this.#journal, ...change, milliseconds: milliseconds + taken };
      return this.run.facts.store.save(this.#journal);
    });
  }

  spend(costUsd: number | null): void {
    this.run.purse.spend(this.id, costUsd);
    this.#journal = { ...this.#journal, costUsd: addCost(this.#journal.costUsd, costUsd) };
  }

  tell(kind: ActivityLine["kind"], text: string): Effect.Effect<void> {
    return this.run.tell(kind, this.id, text);
  }

  attempt(result: Attempt["result"], summary: string): Attempt {
    const { commit, checks, costUsd, milliseconds } = this.#journal;
    const { slice } = subjectOf(this.#journal);
    return {
      id: slice.id,
      prd: slice.prdId,
      criteria: slice.criterionIds,
      title: this.title,
      result,
      summary,
      commit,
      checks: checks.map(({ output: _output, ...check }) => check),
      costUsd,
      milliseconds,
    };
  }
}
