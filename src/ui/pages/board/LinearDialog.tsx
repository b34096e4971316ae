import { KeyRound, TriangleAlert } from "lucide-preact";
import { useState } from "preact/hooks";
import type { LinearStatus } from "../../../domain/tracker/linear.ts";
import { Banner } from "../../kit/Banner.tsx";
import { Button } from "../../kit/Button.tsx";
import { Dialog } from "../../kit/Dialog.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { callHost, describeFailure } from "../../state/commands.ts";
import { showToast } from "../../state/toasts.ts";
import { t, tReceived } from "../../state/translate.ts";
import { isConnecting } from "./choices.ts";

function close(): void {
  isConnecting.value = false;
}

function connectedWords({ user, organization }: LinearStatus): string {
  return t("Connected to {organization} as {user}.", { organization: organization ?? "", user: user ?? "" });
}

export function LinearDialog({ status }: { readonly status: LinearStatus }) {
  const [key, setKey] = useState("");
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);

  async function change(request: () => Promise<LinearStatus>): Promise<void> {
    setBusy(true);
    setProblem(null);
    try {
      const now = await request();
      const message = now.connected ? connectedWords(now) : t("Linear is disconnected.");
      showToast({ tone: "info", message, ...(now.notice === null ? {} : { detail: now.notice }) });
      close();
    } catch (failure) {
      setProblem(describeFailure(failure));
      setBusy(false);
    }
  }

  const canConnect = key.trim() !== "" && !isBusy;
  const connect = () => canConnect && change(() => callHost("linear key", { key }));
  const actions = (
    <>
      {status.user !== null && (
        <Button
          label={t("Disconnect")}
          tone="plain"
          class="board-aside"
          command="linear disconnect"
          disabled={isBusy}
          onClick={() => change(() => callHost("linear disconnect", {}))}
        />
      )}
      <Button label={t("Close")} onClick={close} />
      <Button
        label={isBusy ? t("Connecting…") : t("Connect")}
        tone="primary"
        command="linear connect"
        disabled={!canConnect}
        onClick={connect}
      />
    </>
  );
  const kept = status.kept === "keychain" ? t("The key is in the system's keychain.") : "";
  const advice = t(
    "Make a personal API key in Linear, under Settings › Security & access. Ember keeps it in the system's keychain. The board never writes to Linear.",
  );

  return (
    <Dialog title={status.connected ? "Linear" : t("Connect Linear")} actions={actions} onClose={close}>
      <p class="board-quiet">{status.connected ? `${connectedWords(status)} ${kept}` : advice}</p>
      {status.notice !== null && <Banner icon={KeyRound}>{tReceived(status.notice)}</Banner>}
      {status.standIn !== null && (
        <Banner icon={TriangleAlert}>
          {t("The key goes to {address}, and not to Linear, because of EMBER_LINEAR_URL.", {
            address: status.standIn,
          })}
        </Banner>
      )}
      <input
        type="password"
        class="field board-secret"
        aria-label={t("API key")}
        placeholder={status.connected ? t("Paste another key to change it") : "lin_api_…"}
        autocomplete="off"
        autofocus
        value={key}
        onInput={(event) => setKey(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && !event.isComposing && connect()}
      />
      {problem !== null && (
        <Banner icon={TriangleAlert} tone="error">
          <Prose text={problem} />
        </Banner>
      )}
    </Dialog>
  );
}
