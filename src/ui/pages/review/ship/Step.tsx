import { Check } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button } from "../../../kit/Button.tsx";
import { Cinder } from "../../../kit/Cinder.tsx";
import { callHost } from "../../../state/commands.ts";
import { t } from "../../../state/translate.ts";
import type { Task } from "../Task.ts";
import { target } from "../target.ts";
import { Failure } from "../Unanswered.tsx";

interface StepProps {
  readonly title: string;
  readonly summary: string;
  readonly isDone: boolean;
  readonly isNext: boolean;
  readonly children?: ComponentChildren;
}

export function Step({ title, summary, isDone, isNext, children }: StepProps) {
  return (
    <li class="review-step" data-done={isDone} aria-current={isNext ? "step" : undefined}>
      <span class="review-step-mark">
        {isDone && <Check size={12} strokeWidth={3} role="img" aria-label={t("done")} />}
      </span>
      <div class="review-step-head">
        <h3>{title}</h3>
        <span class="review-quiet truncate">{summary}</span>
      </div>
      {children}
    </li>
  );
}

interface AgentDraftProps {
  readonly of: "pr" | "commit";
  readonly except?: ReadonlyArray<string>;
  readonly task: Task;
  onDrafted(draft: { readonly title: string; readonly body: string }): void;
}

export function AgentDraftButton({ of, except = [], task, onDrafted }: AgentDraftProps) {
  const start = () =>
    task.run(async (signal) =>
      onDrafted(await callHost("review draft", { of, except, ...target.peek() }, signal)),
    );
  return (
    <Button
      label={t("Let the agent draft it")}
      command="review draft"
      input={{ of }}
      disabled={task.isBusy.value}
      onClick={start}
    />
  );
}

export function AgentDraftProgress({ task }: { readonly task: Task }) {
  if (!task.isBusy.value) {
    return <Failure text={task.failure.value} />;
  }
  return (
    <div class="review-progress" role="status">
      <Cinder pose="working" size={20} />
      <span class="review-grow">{t("The agent is reading the diff…")}</span>
      <Button label={t("Cancel")} onClick={task.cancel} />
    </div>
  );
}

export type GitFlags = Partial<Record<"force" | "terminal" | "withSecrets", true>>;

interface GitFailureProps {
  readonly task: Task;
  readonly command: "review commit" | "review push";
  retry(flags: GitFlags): void;
}

/** Where the host's advice names a flag, a button follows it. */
export function GitFailure({ task, command, retry }: GitFailureProps) {
  const text = task.failure.value;
  const ways = [
    { flag: "terminal", named: "--terminal", label: t("Run it in a terminal") },
    { flag: "force", named: "--force", label: t("Replace the remote's branch") },
    { flag: "withSecrets", named: "--with-secrets", label: t("Push it all the same") },
  ].filter(({ named }) => text?.includes(named));
  const buttons = ways.map(({ flag, label }) => (
    <Button
      key={flag}
      label={label}
      tone="plain"
      command={command}
      input={{ [flag]: true }}
      onClick={() => retry({ [flag]: true })}
    />
  ));
  return <Failure text={text}>{ways.length > 0 && buttons}</Failure>;
}
