/** What the running loop does, or what the last one did. */
import {
  isInterleaved,
  isLive,
  type LiveSlice,
  type LoopActivity,
  Step,
} from "../../../domain/loop/run/activity.ts";
import { stepWords } from "../../kit/loopWords.ts";
import { locale, t, tReceived } from "../../state/translate.ts";
import { Written } from "./marks.tsx";

function InHand({ slice }: { readonly slice: LiveSlice }) {
  const steps = Step.literals.filter((step) => step !== "revert" || slice.step === "revert");
  return (
    <div class="loop-in-hand">
      <p class="truncate">
        <span class="loop-id">{slice.workspace ? `${slice.id} · ${slice.workspace.name}` : slice.id}</span>{" "}
        <Written text={slice.title} />
      </p>
      <ol class="loop-steps">
        {steps.map((step, index) => (
          <li
            key={step}
            data-behind={index < steps.indexOf(slice.step)}
            aria-current={step === slice.step ? "step" : undefined}
          >
            <span class="truncate">{stepWords(step)}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}

/** As the terminal has it, but a line that wraps keeps its indent. */
function Report({ text }: { readonly text: string }) {
  const lines = text.split("\n");
  const headings = new Map([
    ["Done", t("Done")],
    ["Not done", t("Not done")],
    ["Workspaces", t("Workspaces")],
    ["Warnings", t("Warnings")],
  ]);
  return (
    <div class="loop-report">
      {lines.map((line, index) => (
        <p
          key={index}
          class="loop-report-line"
          style={{ paddingLeft: `${line.length - line.trimStart().length}ch` }}
        >
          {headings.has(line) ? (
            <strong>{headings.get(line)}</strong>
          ) : (
            <Written text={tReceived(line.trim())} />
          )}
        </p>
      ))}
    </div>
  );
}

export function Activity({ activity }: { readonly activity: LoopActivity | null }) {
  const clock = new Intl.DateTimeFormat(locale.value, { timeStyle: "medium", hourCycle: "h23" });
  const namesSlice = activity !== null && isInterleaved(activity);

  return (
    <section class="loop-part" aria-label={t("Activity")}>
      <h2>{t("Activity")}</h2>
      {isLive(activity) && activity?.slices.map((slice) => <InHand key={slice.id} slice={slice} />)}
      <div
        class="loop-scroll loop-from-end"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
      >
        <div class="loop-log">
          {activity === null && (
            <p class="loop-hint">{t("What the agent does appears here once the loop is started.")}</p>
          )}
          {activity?.lines.map(({ at, slice, kind, text }, index) => (
            <p key={index} data-kind={kind}>
              <time class="loop-id">{clock.format(at)}</time>
              {namesSlice && slice !== null && <span class="loop-id">{slice}</span>}
              <span class={kind === "tool" ? "truncate" : ""}>
                {kind === "tool" ? text : <Written text={kind === "text" ? text : tReceived(text)} />}
              </span>
            </p>
          ))}
          {activity?.ending && <Report text={activity.ending.report} />}
        </div>
      </div>
    </section>
  );
}
