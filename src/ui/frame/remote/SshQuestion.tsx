import "./remote.css";
import { useRef } from "preact/hooks";
import type { SshPrompt } from "../../../domain/remote/machine.ts";
import { Button } from "../../kit/Button.tsx";
import { runCommand } from "../../state/commands.ts";
import { t } from "../../state/translate.ts";

/** It never takes the keyboard by itself: keys that were meant for a terminal must not land in it. */
export function SshQuestion({ name, prompt }: { readonly name: string; readonly prompt: SshPrompt }) {
  const field = useRef<HTMLInputElement>(null);
  const reply = (answer?: string) =>
    void runCommand("remote reply", { name, prompt: prompt.id, ...(answer !== undefined && { answer }) });

  function submit(event: Event): void {
    event.preventDefault();
    reply(field.current?.value ?? "");
  }

  return (
    <form class="ssh-question" aria-label={t("A question from ssh")} onSubmit={submit}>
      <pre>{prompt.text}</pre>
      <div class="machine-actions">
        {prompt.kind === "secret" ? (
          <>
            <input ref={field} class="field" type="password" autocomplete="off" aria-label={prompt.text} />
            <Button label={t("Sign in")} tone="primary" onClick={submit} />
          </>
        ) : (
          <Button label={t("Yes, connect")} tone="primary" onClick={() => reply("yes")} />
        )}
        <Button label={t("Cancel")} tone="plain" onClick={() => reply()} />
      </div>
    </form>
  );
}
