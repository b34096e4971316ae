/** What the page asks before it starts a loop, or has a PRD written. */
import { useState } from "preact/hooks";
import type { LoopSnapshot } from "../../../domain/loop/snapshot.ts";
import { Button } from "../../kit/Button.tsx";
import { Dialog } from "../../kit/Dialog.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { runNamedCommand } from "../../state/commands.ts";
import { t } from "../../state/translate.ts";
import { dialog } from "./state.ts";

function close(): void {
  dialog.value = null;
}

interface ActionsProps {
  readonly label: string;
  readonly command: "afk" | "plan";
  readonly input: Readonly<Record<string, unknown>>;
  readonly isValid: boolean;
}

function submit({ command, input, isValid }: ActionsProps): void {
  if (isValid) {
    close();
    void runNamedCommand(command, input);
  }
}

function Actions(props: ActionsProps) {
  const { label, command, input, isValid } = props;
  return (
    <>
      <Button label={t("Cancel")} onClick={close} />
      <Button
        label={label}
        tone="primary"
        command={command}
        input={input}
        disabled={!isValid}
        onClick={() => submit(props)}
      />
    </>
  );
}

export function StartDialog({ snapshot: { caps, checks } }: { readonly snapshot: LoopSnapshot }) {
  const [amounts, setAmounts] = useState({
    maxSlices: String(caps.slices),
    maxHours: String(caps.hours),
    maxSpend: String(caps.spendUsd),
  });
  const [switches, setSwitches] = useState({ workspace: false, clean: false });
  const numbers = Object.fromEntries(Object.entries(amounts).map(([name, text]) => [name, Number(text)]));
  const isValid = Object.values(numbers).every((amount) => amount > 0) && Number.isInteger(numbers.maxSlices);
  const action: ActionsProps = {
    label: t("Start"),
    command: "afk",
    input: { ...numbers, ...switches },
    isValid,
  };

  const amount = (name: keyof typeof amounts, label: string) => (
    <label>
      {label}
      <input
        class="field"
        type="number"
        min={0}
        step={name === "maxSlices" ? 1 : "any"}
        autofocus={name === "maxSlices"}
        value={amounts[name]}
        onInput={({ currentTarget }) => setAmounts({ ...amounts, [name]: currentTarget.value })}
        onKeyDown={(event) => {
          if (event.key === "Enter") {
            event.preventDefault();
            submit(action);
          }
        }}
      />
    </label>
  );
  const toggle = (name: keyof typeof switches, label: string) => (
    <label>
      {label}
      <button
        type="button"
        role="switch"
        class="switch"
        aria-checked={switches[name]}
        onClick={() => setSwitches({ ...switches, [name]: !switches[name] })}
      />
    </label>
  );

  return (
    <Dialog title={t("Start the loop")} actions={<Actions {...action} />} onClose={close}>
      <div class="loop-form">
        {amount("maxSlices", t("Most slices"))}
        {amount("maxHours", t("Most hours"))}
        {amount("maxSpend", t("Most dollars"))}
        {toggle("workspace", t("Work in a workspace of its own"))}
        {toggle("clean", t("Stash uncommitted work first"))}
        <p class="loop-advice">
          <Prose
            text={
              checks.length > 0
                ? t("It runs these checks:")
                : t("There are no checks, so only the evaluator judges. Add some in `.ember/config.json`.")
            }
          />
        </p>
        {checks.map((check, index) => (
          <code key={index}>{check}</code>
        ))}
      </div>
    </Dialog>
  );
}

export function PlanDialog() {
  const [text, setText] = useState("");
  const action: ActionsProps = {
    label: t("Plan"),
    command: "plan",
    input: { description: [text.trim()] },
    isValid: text.trim() !== "",
  };
  return (
    <Dialog title={t("Plan a PRD")} actions={<Actions {...action} />} onClose={close}>
      <div class="loop-form">
        <p class="loop-advice">
          {t(
            "An agent studies the code, read-only, and Ember writes the PRD. Read it before you start the loop.",
          )}
        </p>
        <textarea
          class="field"
          rows={5}
          autofocus
          aria-label={t("What to build")}
          placeholder={t("What to build")}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(action)}
        />
      </div>
    </Dialog>
  );
}
