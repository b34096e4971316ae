import "./MessageField.css";
import { CornerDownLeft } from "lucide-preact";
import type { ComponentChildren, Ref, TextareaHTMLAttributes } from "preact";
import type { CommandName } from "../../domain/commands/table.ts";
import { t } from "../state/translate.ts";
import { Button } from "./Button.tsx";

export interface MessageFieldProps {
  readonly label: string;
  /** By default, the label. */
  readonly placeholder?: string;
  readonly text: string;
  readonly class?: string;
  readonly field?: Ref<HTMLTextAreaElement>;
  readonly attributes?: TextareaHTMLAttributes<HTMLTextAreaElement>;
  /** By default, whenever the text is not blank. */
  readonly canSend?: boolean;
  /** The command that sending runs. With one, the field has a button for it. */
  readonly command?: CommandName;
  /** After the text, such as buttons. */
  readonly children?: ComponentChildren;
  onText(text: string): void;
  onSend(): void;
  onLeave?(): void;
  /** Hears each key first, but for an IME's. One that it prevents does nothing more. */
  onKey?(event: KeyboardEvent): void;
}

/** It grows with its text. Enter sends, Shift+Enter breaks the line, and Esc leaves the text where it is. */
export function MessageField(props: MessageFieldProps) {
  const { label, placeholder = label, text, command, field = null, onText, onSend, onLeave, onKey } = props;
  const { canSend = text.trim() !== "" } = props;

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing) {
      return;
    }
    onKey?.(event);
    if (event.defaultPrevented) {
      return;
    }

    if (event.key === "Escape" && onLeave) {
      event.preventDefault();
      onLeave();
    } else if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      if (canSend) {
        onSend();
      }
    }
  }

  return (
    <div class={`message-field ${props.class ?? ""}`}>
      <textarea
        {...props.attributes}
        ref={field}
        rows={1}
        aria-label={label}
        placeholder={placeholder}
        value={text}
        onInput={(event) => onText(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {props.children}
      {command && (
        <Button
          label={t("Send")}
          icon={CornerDownLeft}
          command={command}
          disabled={!canSend}
          onClick={onSend}
        />
      )}
    </div>
  );
}
