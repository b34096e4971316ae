/**
 * Tokens, cost, context and plan limits. The conversation's own requests are billed as they end. Those of
 * sub-agents and compaction show only in the totals of a `result`, and are billed then as one.
 */
import * as Schema from "effect/Schema";
import type { ChatEvent } from "../../../domain/chat/events.ts";
import type { Wire } from "../../../domain/chat/runtime.ts";
import { maybe, maybeText, shape } from "../../../domain/json/shape.ts";
import { usualMinutes } from "../../../domain/usage/planWindows.ts";
import { Amount, maybeAmount } from "../../../domain/usage/records.ts";
import { allTokens, promptTokens, sumKnown } from "../../../domain/usage/totals.ts";
import type { Tokens } from "../../../domain/usage/usage.ts";
import { RequestUsage, tokensOf } from "../tokens.ts";

type Metered = Extract<ChatEvent, { type: "metered" }>["finding"];

const messageStart = shape({
  message: Schema.Struct({ id: Schema.String, model: maybeText, usage: RequestUsage }),
});
const messageDelta = shape({ usage: RequestUsage });

const ModelUse = Schema.Struct({
  inputTokens: maybeAmount,
  outputTokens: maybeAmount,
  cacheReadInputTokens: maybeAmount,
  cacheCreationInputTokens: maybeAmount,
  costUSD: maybeAmount,
  contextWindow: maybeAmount,
  canonicalModel: maybeText,
});
type ModelUse = typeof ModelUse.Type;

const resultLine = shape({
  uuid: Schema.String,
  total_cost_usd: maybeAmount,
  modelUsage: maybe(Schema.Record(Schema.String, ModelUse)),
  model_usage_since_last_result: maybe(Schema.Record(Schema.String, ModelUse)),
});

const limitsLine = shape({
  rate_limit_info: Schema.Struct({
    unifiedWindows: Schema.Record(
      Schema.String,
      Schema.Struct({ utilization: Amount, resetsAt: maybeAmount }),
    ),
  }),
});

export class Spending {
  readonly #wire: Wire;
  /** The conversation's own requests since the last result. */
  readonly #bills = new Map<string, Tokens>();
  #request = "";
  #model = "";
  /** A resumed conversation's total has its past in it. */
  #lastTotalUsd: number | null;

  constructor(wire: Wire, isNew: boolean) {
    this.#wire = wire;
    this.#lastTotalUsd = isNew ? 0 : null;
  }

  readMessageStart(event: unknown): void {
    const message = messageStart(event)?.message;
    this.#request = message?.id ?? "";
    if (message?.model && message.model !== this.#model) {
      this.#model = message.model;
      this.#report({ kind: "model", id: message.model });
    }
    if (message) {
      this.#billRequest(message.usage);
    }
  }

  readMessageDelta(event: unknown): void {
    const usage = messageDelta(event)?.usage;
    if (usage && this.#request !== "") {
      this.#billRequest(usage);
    }
  }

  readResult(line: unknown): void {
    const result = resultLine(line);
    if (!result) {
      return;
    }

    const total = result.total_cost_usd ?? 0;
    const recent =
      result.model_usage_since_last_result && Object.values(result.model_usage_since_last_result);
    const costUsd = recent
      ? sumKnown(recent.map((use) => use.costUSD))
      : total - (this.#lastTotalUsd ?? total);
    this.#lastTotalUsd = total;
    if (costUsd !== null && costUsd > 0) {
      this.#report({ kind: "spent", costUsd });
    }

    const tokens = this.#notYetBilled(recent ?? []);
    this.#bills.clear();
    if (allTokens(tokens)) {
      this.#report({ kind: "bill", id: result.uuid, tokens, costUsd: null });
    }

    const own = Object.entries(result.modelUsage ?? {}).findLast(([id, { canonicalModel }]) =>
      [id, canonicalModel].includes(this.#model),
    );
    if (own?.[1].contextWindow) {
      this.#report({ kind: "context", sizeTokens: own[1].contextWindow });
    }
  }

  readLimits(line: unknown): void {
    const limits = Object.entries(limitsLine(line)?.rate_limit_info.unifiedWindows ?? {});
    const windows = limits.map(([name, { utilization, resetsAt }]) => ({
      name,
      minutes: usualMinutes(name),
      usedPercent: utilization * 100,
      resetsAt: resetsAt ? resetsAt * 1000 : null,
    }));
    if (windows.length > 0) {
      this.#report({ kind: "windows", windows });
    }
  }

  /** Null when it is not known until the next request. */
  setContext(usedTokens: number | null): void {
    this.#report({ kind: "context", usedTokens });
  }

  /** A request's last figures may leave out those that have not changed. */
  #billRequest(usage: typeof RequestUsage.Type): void {
    const known = Object.entries(tokensOf(usage)).filter(([, count]) => count !== null);
    const tokens = { ...tokensOf({}), ...this.#bills.get(this.#request), ...Object.fromEntries(known) };
    this.#bills.set(this.#request, tokens);
    this.#report({ kind: "bill", id: this.#request, tokens, costUsd: null });

    const usedTokens = promptTokens(tokens);
    if (usedTokens) {
      this.setContext(usedTokens);
    }
  }

  #notYetBilled(uses: ReadonlyArray<ModelUse>): Tokens {
    const rest = (theirs: Exclude<keyof ModelUse, "canonicalModel">, ours: keyof Tokens): number => {
      const used = sumKnown(uses.map((use) => use[theirs])) ?? 0;
      const billed = sumKnown([...this.#bills.values()].map((tokens) => tokens[ours])) ?? 0;
      return Math.max(0, used - billed);
    };
    return {
      inputTokens: rest("inputTokens", "inputTokens"),
      outputTokens: rest("outputTokens", "outputTokens"),
      cacheReadTokens: rest("cacheReadInputTokens", "cacheReadTokens"),
      cacheWriteTokens: rest("cacheCreationInputTokens", "cacheWriteTokens"),
    };
  }

  #report(finding: Metered): void {
    this.#wire.emit({ type: "metered", finding });
  }
}
