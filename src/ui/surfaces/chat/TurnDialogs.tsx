import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useAttempt } from "../../frame/workspace/useAttempt.ts";
import { Button } from "../../kit/Button.tsx";
import { Dialog } from "../../kit/Dialog.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { callHost } from "../../state/commands.ts";
import { showSession } from "../../state/sessions.ts";
import { surroundings } from "../../state/surroundings.ts";
import { t, tReceived } from "../../state/translate.ts";
import type { ChatModel } from "./ChatModel.ts";
import { restoreTurn } from "./chatCommands.ts";

interface TurnProps {
  readonly chat: ChatModel;
  readonly turn: number;
}

interface FormProps {
  readonly chat: ChatModel;
  readonly title: string;
  readonly action: string;
  /** With no field, the keyboard starts on the action. */
  readonly hasFields?: boolean;
  readonly children: ComponentChildren;
  run(): Promise<unknown>;
}

function Form({ chat, title, action, hasFields = false, children, run }: FormProps) {
  const { isBusy, problem, attempt } = useAttempt();
  const close = () => {
    chat.dialog.value = null;
  };
  const submit = () => attempt(() => run().then(close));

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter" && !event.isComposing && !event.repeat) {
      event.preventDefault();
      submit();
    }
  }

  const actions = (
    <>
      <Button label={t("Cancel")} onClick={close} />
      <Button
        label={isBusy ? t("Working…") : action}
        tone="primary"
        autofocus={!hasFields}
        onClick={submit}
      />
    </>
  );
  return (
    <Dialog title={title} class="chat-dialog" actions={actions} onClose={close}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it hears Enter in its fields */}
      <div class="chat-form" onKeyDown={onKeyDown}>
        {children}
      </div>
      {problem !== null && (
        <p class="chat-problem" role="alert">
          <Prose text={tReceived(problem)} />
        </p>
      )}
    </Dialog>
  );
}

function Branch({ chat, turn }: TurnProps) {
  const [name, setName] = useState("");
  const [workspace, setWorkspace] = useState("");
  const isInRepository = Boolean(surroundings.value.get(chat.session)?.checkout);

  async function run(): Promise<void> {
    const { id } = await callHost("chat branch", {
      session: chat.session,
      turn,
      ...(name.trim() !== "" && { name: name.trim() }),
      ...(workspace.trim() !== "" && { workspace: workspace.trim() }),
    });
    // The dialog gives the keyboard back as it closes, which must come before the new chat takes it.
    chat.dialog.value = null;
    setTimeout(() => showSession(id));
  }

  return (
    <Form
      chat={chat}
      title={t("Branch from turn {turn}", { turn })}
      action={t("Branch off")}
      hasFields
      run={run}
    >
      <p>{t("A new chat goes on from the end of that turn. This one stays as it is.")}</p>
      <label>
        {t("Name")}
        <input
          class="field"
          autofocus
          placeholder={t("Optional")}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      {isInRepository && (
        <>
          <label>
            {t("New workspace")}
            <input
              class="field"
              spellcheck={false}
              placeholder={t("Name one, or stay in this folder")}
              value={workspace}
              onInput={(event) => setWorkspace(event.currentTarget.value)}
            />
          </label>
          <small>
            {workspace.trim() === ""
              ? t("Without one, both chats work on the same files, as they are now.")
              : t("It gets a worktree of its own, with the files as that turn left them.")}
          </small>
        </>
      )}
    </Form>
  );
}

function Restore({ chat, turn }: TurnProps) {
  return (
    <Form
      chat={chat}
      title={t("Restore the files to before turn {turn}?", { turn })}
      action={t("Restore")}
      run={() => restoreTurn({ session: chat.session, turn })}
    >
      <p>{t("Every change since then is taken back, your own too. The conversation stays.")}</p>
      <p>{t("The files are saved as a checkpoint first, so you can undo this.")}</p>
    </Form>
  );
}

export function TurnDialogs({ chat }: { readonly chat: ChatModel }) {
  const dialog = chat.dialog.value;
  if (dialog === null) {
    return null;
  }
  return dialog.kind === "branch" ? (
    <Branch chat={chat} turn={dialog.turn} />
  ) : (
    <Restore chat={chat} turn={dialog.turn} />
  );
}
