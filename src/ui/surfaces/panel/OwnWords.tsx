import { CornerDownLeft } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../kit/Button.tsx";
import { t } from "../../state/translate.ts";

export interface OwnWordsProps {
  readonly label: string;
  readonly takesKeyboard?: boolean;
  readonly disabled?: boolean;
  readonly onSend: (text: string) => void;
}

/** The text stays until this is taken away, so a send that fails loses nothing. */
export function OwnWords({ label, takesKeyboard = false, disabled = false, onSend }: OwnWordsProps) {
  const field = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  useLayoutEffect(() => void (takesKeyboard && field.current?.focus()), []);

  function send(event: Event): void {
    event.preventDefault();
    if (text.trim() !== "") {
      onSend(text.trim());
    }
  }

  return (
    <form class="panel-field" onSubmit={send}>
      <input
        ref={field}
        aria-label={label}
        placeholder={label}
        disabled={disabled}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <Button
        label={t("Send")}
        icon={CornerDownLeft}
        disabled={disabled || text.trim() === ""}
        onClick={send}
      />
    </form>
  );
}
