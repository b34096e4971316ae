import { signal } from "@preact/signals";
import { Ban, Check, CircleDashed, CircleDot, Minus, Plus, TriangleAlert, X } from "lucide-preact";
import { type CheckReport, hasChanges, type SourceReport } from "../../../domain/todo/check/report.ts";
import { sourceNames, splitOrigin } from "../../../domain/todo/sources.ts";
import { Button } from "../../kit/Button.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { callHost, describeFailure } from "../../state/commands.ts";
import { showToast } from "../../state/toasts.ts";
import { saveTodos, todoCheck } from "../../state/todo.ts";
import { locale, t, tReceived } from "../../state/translate.ts";

const DISMISSED_KEY = "ember.v1.todoCheckDismissed";

/** When the check began whose summary was put away. */
const dismissed = signal(Number(localStorage.getItem(DISMISSED_KEY)));

const ICONS = {
  waiting: CircleDashed,
  reading: CircleDot,
  checked: Check,
  unreached: TriangleAlert,
  cancelled: Ban,
};

function dismiss({ startedAt }: CheckReport): void {
  dismissed.value = startedAt;
  localStorage.setItem(DISMISSED_KEY, String(startedAt));
}

async function undo(): Promise<void> {
  try {
    await saveTodos();
    const { kept } = await callHost("todo check undo", {});
    const message =
      kept === 0 ? t("The check is undone.") : t("Undone, but for {count} changed since.", { count: kept });
    showToast({ tone: "info", message });
  } catch (failure) {
    showToast({ tone: "error", message: describeFailure(failure) });
  }
}

function outcomeOf({ state, lookups, added, ticked }: SourceReport): string {
  switch (state) {
    case "waiting":
      return t("Waiting");
    case "reading":
      return lookups === 0 ? t("Reading…") : t("Reading… lookups: {lookups}", { lookups });
    case "checked":
      return added.length + ticked.length === 0
        ? t("Nothing new")
        : `${t("{count} added", { count: added.length })}, ${t("{count} ticked", { count: ticked.length })}`;
    case "unreached":
      return t("Not reached");
    case "cancelled":
      return t("Cancelled");
  }
}

function SourceLine({ report }: { readonly report: SourceReport }) {
  const Icon = ICONS[report.state];
  const changes = [
    ...report.added.map((text) => ({ text, why: "", Mark: Plus, verb: t("Added") })),
    ...report.ticked.map((change) => ({ ...change, Mark: Check, verb: t("Ticked") })),
    ...report.skipped.map(({ text, why }) => ({
      text,
      why: tReceived(why),
      Mark: Minus,
      verb: t("Skipped"),
    })),
  ];

  return (
    <li class="todo-check-source" data-state={report.state}>
      <Icon size={16} strokeWidth={1.75} aria-hidden="true" />
      <strong>{sourceNames[report.source]}</strong>
      <div>
        {changes.length === 0 ? (
          outcomeOf(report)
        ) : (
          <details>
            <summary>{outcomeOf(report)}</summary>
            {changes.map(({ text, why, Mark, verb }) => (
              <p key={verb + text}>
                <Mark size={12} role="img" aria-label={verb} /> {splitOrigin(text).title}
                {why !== "" && ` · ${why}`}
              </p>
            ))}
          </details>
        )}
        {report.problem !== null && (
          <p>
            <Prose text={report.problem} />
          </p>
        )}
      </div>
    </li>
  );
}

/** The check that is running, or what the last one did. */
export function CheckSummary() {
  const { report } = todoCheck.value;
  if (report === null || report.state === "undone" || report.startedAt === dismissed.value) {
    return null;
  }

  const agent = report.agent ?? t("An agent");
  const time = new Date(report.startedAt).toLocaleString(locale.value, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const isRunning = report.state === "running";
  return (
    <div class="todo-check" role="status">
      <div class="todo-check-head">
        <p>{isRunning ? t("{agent} is checking. It can only read.", { agent }) : `${agent} · ${time}`}</p>
        {isRunning && <Button label={t("Cancel")} command="todo check cancel" />}
        {!isRunning && hasChanges(report) && (
          <Button label={t("Undo")} command="todo check undo" onClick={undo} />
        )}
        {!isRunning && <Button label={t("Dismiss")} icon={X} onClick={() => dismiss(report)} />}
      </div>
      <ul>
        {report.sources.map((source) => (
          <SourceLine key={source.source} report={source} />
        ))}
      </ul>
    </div>
  );
}
