import type { CommandName } from "../../../../domain/commands/table.ts";
import { parseChord } from "../../../../domain/keys/chord.ts";
import type { Thread } from "../../../../domain/review/thread.ts";
import { Button } from "../../../kit/Button.tsx";
import { Keys } from "../../../kit/Keys.tsx";
import { keyPlatform } from "../../../state/desktop.ts";
import { t } from "../../../state/translate.ts";
import { DraftField } from "../DraftField.tsx";
import { type Draft, replaceDraft } from "../drafts.ts";
import { Task } from "../Task.ts";
import { Failure } from "../Unanswered.tsx";
import { focusDiff } from "./moves.ts";
import { showThread } from "./threads.ts";

/** By draft, since a composer that scrolls out of view is drawn afresh, and must not post twice. */
const tasks = new Map<string, Task>();

interface ComposerProps {
  readonly draft: Draft;
  readonly label: string;
  readonly verb: string;
  readonly command: CommandName;
  post(text: string): Promise<Thread>;
}

/** A comment that is being written. Its text goes only once the host has it. */
export function Composer({ draft, label, verb, command, post }: ComposerProps) {
  const task = tasks.get(draft.key) ?? new Task();
  tasks.set(draft.key, task);
  const text = draft.text?.trim() ?? "";
  const isBusy = task.isBusy.value;

  function submit(): void {
    if (text !== "") {
      focusDiff();
      void task.run(async () => {
        await showThread(post(text));
        draft.write(null);
        tasks.delete(draft.key);
      });
    }
  }

  function cancel(): void {
    focusDiff();
    replaceDraft(draft, null, t("The draft was dropped."));
  }

  return (
    <div class="review-composer">
      <DraftField
        draft={draft}
        label={label}
        readOnly={isBusy}
        onSubmit={submit}
        onEscape={text === "" ? cancel : focusDiff}
      />
      <Failure text={task.failure.value} />
      <div class="review-buttons">
        <Button
          label={verb}
          tone="primary"
          command={command}
          disabled={text === "" || isBusy}
          onClick={submit}
        />
        <Button label={t("Cancel")} disabled={isBusy} onClick={cancel} />
        <span class="review-grow" />
        <Keys chord={parseChord("CmdOrCtrl+Enter", keyPlatform)} />
      </div>
    </div>
  );
}
