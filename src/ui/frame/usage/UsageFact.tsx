import "./usage.css";
import { useComputed } from "@preact/signals";
import type { Card } from "../../../domain/session/session.ts";
import { formatCost, formatTokens } from "../../../domain/usage/format.ts";
import type { ContextUse } from "../../../domain/usage/usage.ts";
import { locale, t } from "../../state/translate.ts";
import { usageBySession } from "../../state/usage.ts";
import { Meter } from "./Meter.tsx";

/** Without a size there is no share to show, only the tokens. */
export function Context({ context }: { readonly context: ContextUse }) {
  const used = formatTokens(context.usedTokens, locale.value);
  const description = context.sizeTokens
    ? t("Context: {used} of {size} tokens", { used, size: formatTokens(context.sizeTokens, locale.value) })
    : t("Context: {used} tokens, of a size that this agent does not report", { used });
  return (
    <span role="img" aria-label={description} title={description}>
      {context.usedPercent === null ? used : <Meter percent={context.usedPercent} />}
    </span>
  );
}

/** A line of its own: the model, how full its context is, and what the session has cost. */
export function UsageFact({ card }: { readonly card: Card }) {
  const usage = useComputed(() => usageBySession.value.get(card.id)).value;
  if (!usage?.model || usage.agent !== card.agent?.id) {
    return null;
  }

  return (
    <span class="card-usage">
      <span class="truncate" title={usage.model}>
        {usage.model}
      </span>
      {usage.context && <Context context={usage.context} />}
      {usage.costUsd !== null && (
        <span class="card-cost" title={t("What this session has cost, as its agent reckons it")}>
          {formatCost(usage.costUsd, locale.value)}
        </span>
      )}
    </span>
  );
}
