import { addCost } from "./journal.ts";

/** A CLI refuses a budget of nothing. */
const LEAST_ALLOWANCE_USD = 0.01;

/** What a loop has spent of its cap, and what it has set aside for the agents that are running. */
export class Purse {
  /** Null while no cost has been reported. */
  spentUsd: number | null = null;
  /** How many agents may be running at once. */
  lanes = 1;
  readonly #capUsd: number;
  /** What each running agent may still spend, by slice. */
  readonly #allowances = new Map<string, number>();

  constructor(capUsd: number) {
    this.#capUsd = capUsd;
  }

  get leftUsd(): number {
    return this.#capUsd - (this.spentUsd ?? 0);
  }

  /** Neither spent nor set aside. */
  get freeUsd(): number {
    return this.leftUsd - [...this.#allowances.values()].reduce((sum, usd) => sum + Math.max(usd, 0), 0);
  }

  /** Sets aside one lane's share of what is free, so that together they stay within the cap. */
  allow(slice: string): number {
    this.release(slice);
    const share = this.freeUsd / Math.max(this.lanes - this.#allowances.size, 1);
    const allowance = Math.max(Math.round(share * 100) / 100, LEAST_ALLOWANCE_USD);
    this.#allowances.set(slice, allowance);
    return allowance;
  }

  release(slice: string): void {
    this.#allowances.delete(slice);
  }

  spend(slice: string, costUsd: number | null): void {
    this.spentUsd = addCost(this.spentUsd, costUsd);
    const allowance = this.#allowances.get(slice);
    if (allowance !== undefined) {
      this.#allowances.set(slice, allowance - (costUsd ?? 0));
    }
  }

  isOverdrawn(slice: string): boolean {
    return (this.#allowances.get(slice) ?? Number.POSITIVE_INFINITY) <= 0;
  }
}
