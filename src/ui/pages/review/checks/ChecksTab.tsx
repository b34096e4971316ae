import { ScrollText, SendHorizontal } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { presentCode, shortId } from "../../../../domain/review/present.ts";
import type { Check, Pull } from "../../../../domain/review/pull.ts";
import type { ReviewState } from "../../../../domain/review/state.ts";
import { spelledOut } from "../../../../domain/review/view/pieces.ts";
import { Button } from "../../../kit/Button.tsx";
import { EmptyState } from "../../../kit/EmptyState.tsx";
import { agoWords } from "../../../kit/words.ts";
import { callHost } from "../../../state/commands.ts";
import { t } from "../../../state/translate.ts";
import { sendFailure } from "../actions.ts";
import { Query } from "../Query.ts";
import { isShipping } from "../state.ts";
import { Task } from "../Task.ts";
import { target } from "../target.ts";
import { Failure, Loading } from "../Unanswered.tsx";
import { WebLink } from "../WebLink.tsx";
import { RefreshButton, refreshing, TROUBLES } from "./github.tsx";
import { checksWords, StatusIcon } from "./status.tsx";

function timeWords({ status, startedAt, completedAt }: Check): string {
  if (startedAt === null || status === "skipped" || status === "queued") {
    return t(status);
  }
  if (completedAt === null) {
    return t("{status}, started {when}", { status: t(status), when: agoWords(startedAt) });
  }
  const total = Math.max(0, Math.round((completedAt - startedAt) / 1000));
  const values = { status: t(status), minutes: Math.floor(total / 60), seconds: total % 60 };
  return t(total < 60 ? "{status} in {seconds}s" : "{status} in {minutes}m {seconds}s", values);
}

function Log({ check: { id, completedAt } }: { readonly check: Check }) {
  const query = useMemo(
    () =>
      new Query(() => ({
        subject: id,
        version: "",
        ask: () => callHost("review log", { check: id, ...target.peek() }),
      })),
    [id, completedAt],
  );
  useEffect(query.follow, [query]);
  const text = query.answer.value?.text;

  if (query.failure.value !== undefined) {
    return <Failure text={query.failure.value} />;
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section class="review-log" tabIndex={0} aria-label={t("The end of the log of {check}", { check: id })}>
      <pre>{text === undefined ? t("Fetching the log…") : presentCode(text)}</pre>
    </section>
  );
}

function CheckRow({ check }: { readonly check: Check }) {
  const [isLogShown, setLogShown] = useState(false);
  const [sending] = useState(() => new Task());
  const hasFailed = check.status === "failed";
  const input = { check: check.id };

  return (
    <li class="review-check">
      <div class="review-check-head">
        <StatusIcon status={check.status} />
        <span class="truncate">
          {check.workflow && <span class="review-faint">{spelledOut(check.workflow)} / </span>}
          {spelledOut(check.name)}
        </span>
        <span class="review-quiet review-grow truncate">{timeWords(check)}</span>
        {hasFailed && (
          <Button
            label={t("Send this failure to the agent")}
            icon={SendHorizontal}
            tone="plain"
            command="review fix"
            input={input}
            disabled={sending.isBusy.value}
            onClick={() => sending.run(() => sendFailure({ ...input, ...target.peek() }))}
          >
            <span class="review-wide">{t("Send this failure to the agent")}</span>
          </Button>
        )}
        {hasFailed && check.hasLog && (
          <Button
            label={t("Show the log")}
            icon={ScrollText}
            command="review log"
            input={input}
            aria-pressed={isLogShown}
            onClick={() => setLogShown(!isLogShown)}
          />
        )}
        <WebLink url={check.url} label={t("Open the check")} />
      </div>
      <Failure text={sending.failure.value} />
      {isLogShown && hasFailed && <Log check={check} />}
    </li>
  );
}

function CheckList({ state: { head, github }, pull }: { readonly state: ReviewState; readonly pull: Pull }) {
  const facts = [
    t("on {commit}", { commit: shortId(pull.head) }),
    github.checkedAt && t("asked {when}", { when: agoWords(github.checkedAt) }),
  ];
  return (
    <>
      <div class="review-bar">
        <strong class="truncate">{checksWords(pull.checks)}</strong>
        <span class="review-quiet review-grow truncate">{facts.filter(Boolean).join(" · ")}</span>
        <RefreshButton />
        <WebLink url={pull.url} label={t("Open the pull request")} />
      </div>
      <div class="review-checks">
        <Failure text={refreshing().failure.value ?? github.problem?.message ?? null} />
        {head !== pull.head && pull.state === "open" && (
          <p class="review-note">
            {t("The branch here is at {commit}, which these checks have not seen.", {
              commit: shortId(head ?? ""),
            })}
          </p>
        )}
        {pull.checks.length === 0 ? (
          <EmptyState
            pose="idle"
            title={t("No checks")}
            text={t("GitHub has reported none for this commit. Any that start will show here.")}
          />
        ) : (
          <ul aria-label={t("Checks")}>
            {pull.checks.map((check) => (
              <CheckRow key={check.id} check={check} />
            ))}
          </ul>
        )}
      </div>
    </>
  );
}

export function ChecksTab({ state }: { readonly state: ReviewState }) {
  const { problem, checkedAt } = state.github;
  if (state.pull !== null) {
    return <CheckList state={state} pull={state.pull} />;
  }
  if (problem !== null) {
    return (
      <EmptyState
        pose={problem.kind === "no-remote" ? "idle" : "error"}
        title={t(TROUBLES[problem.kind])}
        text={problem.message}
      >
        <RefreshButton isWorded />
      </EmptyState>
    );
  }
  if (checkedAt === null) {
    return <Loading title={t("Asking GitHub…")} />;
  }
  return (
    <EmptyState pose="idle" title={t("No pull request yet")} text={t("Checks run once this branch has one.")}>
      {!isShipping.value && <Button label={t("Write the pull request")} tone="plain" command="review ship" />}
      <RefreshButton isWorded />
    </EmptyState>
  );
}
