import { useState } from "preact/hooks";
import type { Machine } from "../../../domain/remote/machine.ts";
import { Button } from "../../kit/Button.tsx";
import { Dialog } from "../../kit/Dialog.tsx";
import { runCommand } from "../../state/commands.ts";
import { t } from "../../state/translate.ts";

function Update({ name }: { readonly name: string }) {
  const [isAsking, setAsking] = useState(false);
  const input = { name, restart: true };
  const close = () => setAsking(false);

  function update(): void {
    close();
    void runCommand("remote install", input);
  }

  const actions = (
    <>
      <Button label={t("Cancel")} tone="plain" autofocus onClick={close} />
      <Button label={t("Update and restart")} tone="primary" onClick={update} />
    </>
  );
  return (
    <>
      <Button
        label={t("Update")}
        tone="plain"
        command="remote install"
        input={input}
        onClick={() => setAsking(true)}
      />
      {isAsking && (
        <Dialog title={t("Update Ember on {name}?", { name })} actions={actions} onClose={close}>
          <p>{t("Its host restarts, which ends what runs in its sessions. Their cards and history stay.")}</p>
        </Dialog>
      )}
    </>
  );
}

/** The next step towards a working link, if there is one. */
export function MachineActions({ machine: { name, state, older } }: { readonly machine: Machine }) {
  const input = { name };
  switch (state) {
    case "asking":
      return null;
    case "connecting":
    case "installing":
      return <Button label={t("Cancel")} tone="plain" command="remote disconnect" input={input} />;
    case "missing":
      return (
        <Button label={t("Install Ember there")} tone="primary" command="remote install" input={input} />
      );
    case "connected":
      return older === "there" ? <Update name={name} /> : null;
    default:
      return (
        <>
          {older === "there" && <Update name={name} />}
          <Button
            label={state === "offline" ? t("Try now") : t("Connect")}
            tone="plain"
            command="remote connect"
            input={input}
          />
        </>
      );
  }
}
