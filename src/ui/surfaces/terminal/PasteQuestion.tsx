import "./PasteQuestion.css";
import { Button } from "../../kit/Button.tsx";
import { Dialog } from "../../kit/Dialog.tsx";
import { openPanes } from "../../state/panes.ts";
import { t } from "../../state/translate.ts";
import { type DoubtfulPaste, doubtfulPaste } from "./paste.ts";

const PREVIEW_LINES = 8;
const PREVIEW_COLUMNS = 200;

function dismiss(): void {
  doubtfulPaste.value = null;
}

function Question({ pane, text }: DoubtfulPaste) {
  const lines = text.split(/\r\n|\r|\n/);
  if (lines.at(-1) === "") {
    lines.pop();
  }
  const unseen = lines.length - PREVIEW_LINES;

  function send(chosen: string): void {
    dismiss();
    if (openPanes.peek().includes(pane)) {
      pane.terminal.paste(chosen);
    }
  }

  const actions = (
    <>
      <Button label={t("Cancel")} onClick={dismiss} />
      <Button
        label={lines.length === 1 ? t("Paste without Enter") : t("Paste as one line")}
        tone="plain"
        onClick={() => send(lines.join(" "))}
      />
      <Button label={t("Paste")} command="paste" tone="primary" autofocus onClick={() => send(text)} />
    </>
  );
  const title =
    lines.length === 1
      ? t("Paste a line that ends in Enter?")
      : t("Paste {count} lines?", { count: lines.length });

  return (
    <Dialog title={title} actions={actions} onClose={dismiss}>
      <p class="paste-warning">
        {t("The program here cannot tell a paste from typing, so it may run each line as it arrives.")}
      </p>
      <div class="paste-preview">
        {lines.slice(0, PREVIEW_LINES).map((line, index) => (
          <p key={index}>{line.slice(0, PREVIEW_COLUMNS)}</p>
        ))}
        {unseen > 0 && <p class="paste-unseen">{t("and {count} more", { count: unseen })}</p>}
      </div>
    </Dialog>
  );
}

export function PasteQuestion() {
  return doubtfulPaste.value && <Question {...doubtfulPaste.value} />;
}
