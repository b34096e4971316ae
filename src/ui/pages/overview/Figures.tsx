import type { ComponentChildren } from "preact";
import { formatCost, formatPercent, formatTokens } from "../../../domain/usage/format.ts";
import { allTokens, TOTAL_NAMES } from "../../../domain/usage/totals.ts";
import type { SessionUsage } from "../../../domain/usage/usage.ts";
import { locale, t } from "../../state/translate.ts";

/** In percent, of a context or a plan's window. */
export const NEARLY_FULL = 85;

const UNKNOWN = "?";

interface LineCountsProps {
  readonly added: number | null;
  readonly removed: number | null;
}

export function LineCounts({ added, removed }: LineCountsProps) {
  if (added === null && removed === null) {
    return <span class="line-counts">±{UNKNOWN}</span>;
  }
  return (
    <span class="line-counts">
      <span data-added={Boolean(added)}>+{added === null ? UNKNOWN : formatTokens(added, locale.value)}</span>{" "}
      <span data-removed={Boolean(removed)}>
        −{removed === null ? UNKNOWN : formatTokens(removed, locale.value)}
      </span>
    </span>
  );
}

interface FigureProps {
  readonly name: string;
  readonly isKnown: boolean;
  readonly isHigh?: boolean;
  readonly children: ComponentChildren;
}

function Figure({ name, isKnown, isHigh = false, children }: FigureProps) {
  const title = isKnown ? name : t("{name}: unknown, since the CLI has not said", { name });
  return (
    <span class="figure" title={title} data-known={isKnown} data-high={isHigh}>
      <span class="visually-hidden">{title} </span>
      {children}
    </span>
  );
}

function Amounts({ usage }: { readonly usage: SessionUsage }) {
  const { costUsd, linesAdded, linesRemoved, context } = usage;
  const tokens = allTokens(usage);
  const percent = context?.usedPercent ?? null;
  const contextTokens = context === null ? UNKNOWN : formatTokens(context.usedTokens, locale.value);

  return (
    <>
      <Figure name={t("Cost")} isKnown={costUsd !== null}>
        {costUsd === null ? `$${UNKNOWN}` : formatCost(costUsd, locale.value)}
      </Figure>
      <Figure name={t("Tokens")} isKnown={tokens !== null}>
        {t("{count} tok", { count: tokens === null ? UNKNOWN : formatTokens(tokens, locale.value) })}
      </Figure>
      <Figure name={t("Changed lines")} isKnown={linesAdded !== null}>
        <LineCounts added={linesAdded} removed={linesRemoved} />
      </Figure>
      <Figure name={t("Context used")} isKnown={context !== null} isHigh={(percent ?? 0) >= NEARLY_FULL}>
        {t("{share} ctx", { share: percent === null ? contextTokens : formatPercent(percent) })}
      </Figure>
    </>
  );
}

export interface FiguresProps {
  readonly agent: string;
  readonly usage: SessionUsage | undefined;
}

/** The last line of an agent's tile. */
export function Figures({ agent, usage }: FiguresProps) {
  const isAnyKnown = usage && (usage.context !== null || TOTAL_NAMES.some((name) => usage[name] !== null));
  return (
    <p class="tile-figures">
      <span class="tile-model truncate" title={`${agent} · ${usage?.model ?? t("model unknown")}`}>
        {usage?.model ?? agent}
      </span>
      {isAnyKnown ? <Amounts usage={usage} /> : <span>{t("usage unknown")}</span>}
    </p>
  );
}
