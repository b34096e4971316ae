import { formatPercent } from "../../../domain/usage/format.ts";
import {
  hasReset,
  isStale,
  USUAL_WINDOWS,
  windowLabel,
  windowScope,
} from "../../../domain/usage/planWindows.ts";
import type { PlanWindow } from "../../../domain/usage/usage.ts";
import { ageOf } from "../../../domain/window/cardText.ts";
import { timeSince } from "../../state/clock.ts";
import { locale, t } from "../../state/translate.ts";
import { Meter } from "./Meter.tsx";
import { StripRow } from "./StripRow.tsx";

const RESET_TIME = { weekday: "short", hour: "numeric", minute: "2-digit" } as const;

function span(milliseconds: number): string {
  const { count, unit } = ageOf(milliseconds);
  return {
    minutes: t("{count}m", { count }),
    hours: t("{count}h", { count }),
    days: t("{count}d", { count }),
  }[unit];
}

function reported(age: number): string {
  return ageOf(age).count === 0 ? t("just now") : t("{age} ago", { age: span(age) });
}

function windowName(window: PlanWindow): string {
  if (window.minutes === USUAL_WINDOWS.five_hour) {
    return `${t("Five-hour")} ${windowScope(window)}`;
  }
  return window.minutes === USUAL_WINDOWS.seven_day
    ? `${t("Weekly")} ${windowScope(window)}`
    : windowLabel(window);
}

function resets({ resetsAt }: PlanWindow, now: number): string {
  if (resetsAt === null) {
    return t("unknown");
  }
  const time = new Date(resetsAt).toLocaleString(locale.value, RESET_TIME);
  return resetsAt <= now
    ? t("{time}, past", { time })
    : t("{time}, in {span}", { time, span: span(resetsAt - now) });
}

interface PlanProps {
  readonly agent: string;
  readonly windows: ReadonlyArray<PlanWindow>;
}

function PlanDetails({
  windows,
  now,
  age,
}: Pick<PlanProps, "windows"> & { readonly now: number; readonly age: number }) {
  return (
    <>
      <table>
        <thead>
          <tr>
            <th>{t("Limit")}</th>
            <th>{t("Used")}</th>
            <th>{t("Resets")}</th>
          </tr>
        </thead>
        <tbody>
          {windows.map((window) => (
            <tr key={window.name}>
              <td>{windowName(window)}</td>
              <td>{hasReset(window, now) ? t("unknown") : formatPercent(window.usedPercent)}</td>
              <td>{resets(window, now)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p>{t("Reported {when}. Each reply updates it.", { when: reported(age) })}</p>
    </>
  );
}

/** One agent's plan. It is as old as the oldest figure that it shows. */
export function PlanRow({ agent, windows }: PlanProps) {
  const now = timeSince(0);
  const standing = windows.filter((window) => !hasReset(window, now));
  const age =
    now - Math.min(...(standing.length > 0 ? standing : windows).map(({ reportedAt }) => reportedAt));

  return (
    <StripRow
      owner={agent}
      commandLine="ember usage"
      details={<PlanDetails windows={windows} now={now} age={age} />}
    >
      {windows.map((window) => (
        <Meter
          key={window.name}
          label={windowLabel(window)}
          percent={hasReset(window, now) ? null : window.usedPercent}
        />
      ))}
      {standing.some((window) => isStale(window, now)) && (
        <span class="usage-age">{t("as of {when}", { when: reported(age) })}</span>
      )}
    </StripRow>
  );
}
