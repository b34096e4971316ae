import type { ComponentChildren } from "preact";
import { chartBars } from "../../../domain/activity/feed.ts";
import { formatCost, formatPercent, formatTokens } from "../../../domain/usage/format.ts";
import { hasReset, isStale, windowLabel } from "../../../domain/usage/planWindows.ts";
import { addTotals, allTokens, cachedPercent } from "../../../domain/usage/totals.ts";
import type { SessionUsage } from "../../../domain/usage/usage.ts";
import { ageWords } from "../../frame/sidebar/CardState.tsx";
import { timeSince } from "../../state/clock.ts";
import { cardOf } from "../../state/panes.ts";
import { locale, t } from "../../state/translate.ts";
import { planWindows, usageBySession } from "../../state/usage.ts";
import { LineCounts, NEARLY_FULL } from "./Figures.tsx";
import { feed } from "./live.ts";
import { isInFilter, tileCards } from "./state.ts";

const BARS = 30;
const CHART_HEIGHT = 20;

interface TotalProps {
  readonly name: string;
  /** Null if no CLI has said. */
  readonly value: ComponentChildren;
  readonly note?: ComponentChildren;
  readonly title?: string | undefined;
  readonly isHigh?: boolean;
}

function Total({ name, value, note, title, isHigh = false }: TotalProps) {
  return (
    <div class="total" title={title}>
      <dt class="truncate">{name}</dt>
      <dd class="total-value truncate" data-known={value !== null} data-high={isHigh}>
        {value ?? t("unknown")}
      </dd>
      <dd class="total-note truncate">{value !== null && note}</dd>
    </div>
  );
}

/** The window that is nearest to its limit, with the others below it. */
function PlanTotal() {
  const now = timeSince(0);
  const running = planWindows.value.filter((window) => !hasReset(window, now));
  const [fullest, ...others] = running.toSorted((left, right) => right.usedPercent - left.usedPercent);
  const words = (window: (typeof running)[number]) =>
    `${windowLabel(window)} ${formatPercent(window.usedPercent)}`;

  return (
    <Total
      name={t("Plan limits")}
      value={fullest ? words(fullest) : null}
      isHigh={(fullest?.usedPercent ?? 0) >= NEARLY_FULL}
      note={
        fullest && isStale(fullest, now)
          ? t("{age} ago", { age: ageWords(fullest.reportedAt) })
          : others.map(words).join(" ")
      }
      title={running.map((window) => `${window.agent} ${words(window)}`).join("\n") || undefined}
    />
  );
}

function ContextTotal({ usages }: { readonly usages: ReadonlyArray<SessionUsage> }) {
  const percentOf = ({ session, context }: SessionUsage) =>
    cardOf(session)?.agent ? (context?.usedPercent ?? -1) : -1;
  const [fullest] = usages.toSorted((left, right) => percentOf(right) - percentOf(left));
  const percent = fullest ? percentOf(fullest) : -1;

  return (
    <Total
      name={t("Top context")}
      value={percent < 0 ? null : formatPercent(percent)}
      isHigh={percent >= NEARLY_FULL}
      note={fullest && cardOf(fullest.session)?.name}
    />
  );
}

function ActivityTotal() {
  const bars = chartBars(feed.value?.counts ?? [], isInFilter, { now: timeSince(0), bars: BARS });
  const highest = Math.max(1, ...bars);
  const count = bars.reduce((sum, bar) => sum + bar, 0);
  const words =
    count === 1 ? t("1 action") : t("{count} actions", { count: formatTokens(count, locale.value) });

  const chart = (
    <svg
      class="total-chart"
      viewBox={`0 0 ${BARS} ${CHART_HEIGHT}`}
      preserveAspectRatio="none"
      role="img"
      aria-label={words}
    >
      {bars.map((bar, index) => {
        const height = bar === 0 ? 1 : Math.max(3, (CHART_HEIGHT * bar) / highest);
        return (
          <rect
            key={index}
            x={index}
            y={CHART_HEIGHT - height}
            width={0.7}
            height={height}
            data-empty={bar === 0}
          />
        );
      })}
    </svg>
  );
  return (
    <Total name={t("Past hour")} value={feed.value?.problem ? null : chart} note={feed.value && words} />
  );
}

/** Of the sessions that have a tile. A sum that leaves some agents out says so. */
export function Totals() {
  const counted = tileCards.value.filter(({ id, agent }) => agent !== null || usageBySession.value.has(id));
  const usages = counted.flatMap(({ id }) => usageBySession.value.get(id) ?? []);
  const sums = addTotals(usages);
  const tokens = allTokens(sums);
  const cached = cachedPercent(sums);
  const net = sums.linesAdded === null ? null : sums.linesAdded - (sums.linesRemoved ?? 0);

  function named(name: string, figureOf: (usage: SessionUsage) => number | null) {
    const known = usages.filter((usage) => figureOf(usage) !== null).length;
    const share = { name, known, all: counted.length };
    return known === 0 || known === counted.length
      ? { name }
      : {
          name: t("{name} · {known}/{all}", share),
          title: t("Only {known} of {all} agents report this.", share),
        };
  }

  return (
    <dl class="totals">
      <Total
        {...named(t("Cost"), ({ costUsd }) => costUsd)}
        value={sums.costUsd === null ? null : formatCost(sums.costUsd, locale.value)}
        note={t("as reported")}
      />
      <Total
        {...named(t("Tokens"), allTokens)}
        value={tokens === null ? null : formatTokens(tokens, locale.value)}
        note={cached === null ? t("cache unknown") : t("{share} cached", { share: formatPercent(cached) })}
      />
      <Total
        {...named(t("Lines"), ({ linesAdded }) => linesAdded)}
        value={
          net === null
            ? null
            : `${["−", "", "+"][Math.sign(net) + 1]}${formatTokens(Math.abs(net), locale.value)}`
        }
        note={<LineCounts added={sums.linesAdded} removed={sums.linesRemoved} />}
      />
      <PlanTotal />
      <ContextTotal usages={usages} />
      <ActivityTotal />
    </dl>
  );
}
