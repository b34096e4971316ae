import { limits } from "../limits.ts";
import { oneLine } from "../text/oneLine.ts";
import { startOf } from "../text/startOf.ts";
import type { Finding } from "./meter.ts";
import { MOST_OPEN_CALLS, RecentMap } from "./RecentMap.ts";
import { contextUse } from "./totals.ts";
import type { SessionUsage } from "./usage.ts";

const MODEL_CHARACTERS = 80;
const SUMMARY_CHARACTERS = 200;

export type Present = Pick<SessionUsage, "agent" | "model" | "context" | "lastSaid" | "running">;

function bounded(text: string, at: number): SessionUsage["lastSaid"] {
  const isCut = text.length > limits.lastSaidCharacters;
  const kept = isCut ? startOf(text, limits.lastSaidCharacters) : text;
  return { text: kept, at, isCut };
}

/** How one launch of an agent stands now: the figures that replace each other, and do not add up. */
export class Glance {
  readonly #agent: string;
  #model: string | null;
  /** A name from the CLI itself is not given up for the bare id in a transcript. */
  #isModelNamed = false;
  #usedTokens: number | null = null;
  #sizeTokens: number | null = null;
  #lastSaid: Present["lastSaid"];
  readonly #calls = new RecentMap<NonNullable<Present["running"]>>(MOST_OPEN_CALLS);
  #turnEndedAt = 0;

  /** A resumed agent goes on from how it stood `before`, since not every CLI tells that again. */
  constructor(agent: string, before: Present | null) {
    const kept = before?.agent === agent ? before : null;
    this.#agent = agent;
    this.#model = kept?.model ?? null;
    this.#usedTokens = kept?.context?.usedTokens ?? null;
    this.#sizeTokens = kept?.context?.sizeTokens ?? null;
    this.#lastSaid = kept?.lastSaid ?? null;
  }

  present(isWorking: boolean): Present {
    const running = this.#calls.values().findLast(({ since }) => since >= this.#turnEndedAt);
    return {
      agent: this.#agent,
      model: this.#model,
      context: this.#usedTokens === null ? null : contextUse(this.#usedTokens, this.#sizeTokens),
      lastSaid: this.#lastSaid,
      running: (isWorking && running) || null,
    };
  }

  /** A call that is interrupted may never get a result. */
  endTurn(at: number): void {
    this.#turnEndedAt = at;
  }

  emptyContext(): void {
    this.#usedTokens = null;
  }

  take(finding: Finding, at: number): void {
    switch (finding.kind) {
      case "model":
        if (finding.name || !this.#isModelNamed) {
          this.#isModelNamed = Boolean(finding.name);
          this.#model = oneLine(finding.name ?? finding.id, MODEL_CHARACTERS);
        }
        break;
      case "context":
        this.#usedTokens = finding.usedTokens ?? this.#usedTokens;
        this.#sizeTokens = finding.sizeTokens ?? this.#sizeTokens;
        break;
      case "said":
        this.#lastSaid = bounded(finding.text, at);
        break;
      case "toolStarted": {
        const since = this.#calls.get(finding.call)?.since ?? at;
        this.#calls.set(finding.call, { summary: oneLine(finding.summary, SUMMARY_CHARACTERS), since });
        break;
      }
      case "toolEnded":
        this.#calls.take(finding.call);
        break;
    }
  }
}
