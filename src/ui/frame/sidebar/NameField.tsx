import { useLayoutEffect, useRef } from "preact/hooks";
import { limits } from "../../../domain/limits.ts";
import type { Card } from "../../../domain/session/session.ts";
import { runCommand } from "../../state/commands.ts";
import { focusTerminal } from "../../state/panes.ts";
import { renamingId } from "../../state/sessions.ts";
import { t } from "../../state/translate.ts";

/** Enter or leaving the field saves, and Esc cancels. */
export function NameField({ card }: { readonly card: Card }) {
  const element = useRef<HTMLInputElement>(null);
  const firstName = useRef(card.name);

  useLayoutEffect(() => {
    element.current?.focus();
    element.current?.select();
  }, []);

  function finish(name: string): void {
    if (renamingId.value !== card.id) {
      return;
    }
    renamingId.value = null;
    // Left as it was, a name that follows the program's title goes on following it.
    if (name !== firstName.current) {
      void runCommand("rename", { session: card.id, name: name.trim() });
    }
  }

  return (
    <input
      ref={element}
      class="card-name-field"
      aria-label={t("Session name")}
      placeholder={t("The shell's own title")}
      defaultValue={firstName.current}
      maxLength={limits.nameCharacters}
      spellcheck={false}
      onBlur={(event) => finish(event.currentTarget.value)}
      onKeyDown={(event) => {
        if (!event.isComposing && (event.key === "Enter" || event.key === "Escape")) {
          event.preventDefault();
          finish(event.key === "Enter" ? event.currentTarget.value : firstName.current);
          focusTerminal();
        }
      }}
    />
  );
}
