/** All that is known of the chosen criterion or attempt. */
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { shortCommit } from "../../../domain/loop/present.ts";
import type { Attempt } from "../../../domain/loop/snapshot.ts";
import type { CheckReceipt, Receipt } from "../../../domain/loop/state.ts";
import type { CriterionReport } from "../../../domain/loop/status.ts";
import { type Row, stageOf } from "../../../domain/loop/view/choice.ts";
import { WHEREABOUTS_WORDS } from "../../../domain/loop/whereabouts.ts";
import { formatCost } from "../../../domain/usage/format.ts";
import { Button } from "../../kit/Button.tsx";
import { locale, t, tReceived } from "../../state/translate.ts";
import { durationWords, Mark, stageWords, Written } from "./marks.tsx";
import { chosen } from "./state.ts";

function Fact({ name, children }: { readonly name: string; readonly children: ComponentChildren }) {
  return children ? (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  ) : null;
}

function checkWords({ command, result }: CheckReceipt): string {
  const words: Readonly<Record<CheckReceipt["result"], string>> = {
    passed: t("`{command}` passed", { command }),
    flaky: t("`{command}` passed on a second try", { command }),
    alreadyFailing: t("`{command}` failed, as it did before the slice", { command }),
    failed: t("`{command}` failed", { command }),
  };
  return words[result];
}

function Spent({
  costUsd,
  milliseconds,
  completedAt,
}: Pick<Attempt, "costUsd" | "milliseconds" | "completedAt">) {
  const at = Date.parse(completedAt ?? "");
  const moment = Number.isNaN(at)
    ? ""
    : new Intl.DateTimeFormat(locale.value, { dateStyle: "medium", timeStyle: "short" }).format(at);
  const took = milliseconds === undefined ? "" : durationWords(milliseconds);
  return (
    <>
      <Fact name={t("Cost")}>{costUsd === null ? t("Not reported") : formatCost(costUsd, locale.value)}</Fact>
      <Fact name={t("Time")}>{[took, moment].filter((words) => words !== "").join(" · ")}</Fact>
    </>
  );
}

function ReceiptFacts({ receipt }: { readonly receipt: Receipt }) {
  const { commit, commits, branch, checks, verdict, agent } = receipt;
  const metAlready = commit && t("Already met at {commit}", { commit: shortCommit(commit) });
  return (
    <>
      <Fact name={t("Verdict")}>
        {[verdict.summary, ...verdict.issues].map((text, index) => (
          <p key={index}>
            <Written text={text} />
          </p>
        ))}
      </Fact>
      <Fact name={t("Checks")}>
        {checks.length === 0 && t("None were run.")}
        {checks.map((check, index) => (
          <p key={index} data-result={check.result}>
            <Written text={checkWords(check)} />
          </p>
        ))}
      </Fact>
      <Fact name={t("Commit")}>{commits.length === 0 ? metAlready : commits.map(shortCommit).join(" ")}</Fact>
      <Fact name={t("Branch")}>{branch}</Fact>
      <Spent {...receipt} />
      <Fact name={t("Agent")}>{agent}</Fact>
    </>
  );
}

function CriterionFacts({ criterion }: { readonly criterion: CriterionReport }) {
  const { receipt, stage, ticked, reason, slice, whereabouts = "present" } = criterion;
  if (receipt !== null) {
    const doubt = tReceived(WHEREABOUTS_WORDS[whereabouts]);
    return (
      <>
        <Fact name={t("Status")}>{doubt && <strong>{doubt}</strong>}</Fact>
        <ReceiptFacts receipt={receipt} />
      </>
    );
  }
  const unchecked = ticked
    ? t("Ticked in the PRD. The loop has not checked it.")
    : t("No receipt: it was marked done outside this loop.");
  return (
    <>
      <Fact name={t("Status")}>{stageWords(stage)}</Fact>
      <Fact name={t("Why")}>{stage === "done" ? unchecked : reason && tReceived(reason)}</Fact>
      <Fact name={t("Slice")}>{slice}</Fact>
    </>
  );
}

export function Chosen({ row }: { readonly row: Exclude<Row, { kind: "prd" }> }) {
  const isAttempt = row.kind === "attempt";
  const title = isAttempt ? t("Attempt") : row.criterion.receipt ? t("Receipt") : t("Criterion");
  return (
    <section class="loop-part" aria-label={title}>
      <h2>
        {title}
        <span>{isAttempt ? row.attempt.sliceId : `${row.prd.id} ${row.criterion.id}`}</span>
        <Button
          label={t("Back to the activity")}
          icon={X}
          onClick={() => {
            chosen.value = null;
          }}
        />
      </h2>
      <div
        class="loop-scroll loop-receipt"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
      >
        <h3>
          <Mark stage={isAttempt ? stageOf(row.attempt.verdict) : row.criterion.stage} />
          <span>
            <Written text={isAttempt ? row.attempt.title || row.attempt.sliceId : row.criterion.text} />
          </span>
        </h3>
        <dl>
          {isAttempt ? (
            <>
              <Fact name={t("Status")}>{tReceived(row.attempt.verdict)}</Fact>
              <Fact name={t("Why")}>{row.attempt.summary && tReceived(row.attempt.summary)}</Fact>
              <Spent {...row.attempt} />
            </>
          ) : (
            <CriterionFacts criterion={row.criterion} />
          )}
        </dl>
      </div>
    </section>
  );
}
