import "./MachineList.css";
import "./DeviceList.css";
import { QrCode, Smartphone } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { renderSVG } from "uqr";
import type { CommandOutput } from "../../../domain/commands/table.ts";
import { phoneOrigin } from "../../../domain/device/address.ts";
import type { Device, DeviceList as Devices } from "../../../domain/device/device.ts";
import { useAttempt } from "../../frame/workspace/useAttempt.ts";
import { Button } from "../../kit/Button.tsx";
import { CopyButton } from "../../kit/CopyButton.tsx";
import { Dialog } from "../../kit/Dialog.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { callHost, runCommand } from "../../state/commands.ts";
import { settings } from "../../state/settings.ts";
import { locale, t } from "../../state/translate.ts";
import { watchTopic } from "../../state/watchTopic.ts";

type Pairing = CommandOutput<"device pair">;

function DeviceRow({ device: { id, name, mayType, connected, seenAt } }: { readonly device: Device }) {
  const [isAsking, setAsking] = useState(false);
  const time = new Date(seenAt).toLocaleString(locale.value, { dateStyle: "medium", timeStyle: "short" });

  return (
    <li class="machine" data-link={connected ? "connected" : "offline"}>
      <Smartphone size={16} strokeWidth={1.75} aria-hidden="true" />
      <div>
        <strong>{name}</strong>
        <p class="machine-state">{connected ? t("connected") : t("last seen {time}", { time })}</p>
      </div>
      <div class="device-actions">
        <label>
          {t("May type")}
          <button
            type="button"
            role="switch"
            class="switch"
            aria-checked={mayType}
            onClick={() => void runCommand("device typing", { device: id, state: mayType ? "off" : "on" })}
          />
        </label>
        <Button label={t("Revoke")} tone="plain" onClick={() => setAsking(true)} />
      </div>
      {isAsking && (
        <Dialog
          title={t("Revoke {name}?", { name })}
          onClose={() => setAsking(false)}
          actions={
            <>
              <Button label={t("Cancel")} autofocus onClick={() => setAsking(false)} />
              <Button label={t("Revoke")} tone="primary" command="device revoke" input={{ device: id }} />
            </>
          }
        >
          <p>{t("Its connection is cut at once. To come back, it must be paired again.")}</p>
        </Dialog>
      )}
    </li>
  );
}

/** The code is good for only as long as this shows it. */
function PairingCode({ pairing, onClose }: { readonly pairing: Pairing; readonly onClose: () => void }) {
  const { url, expiresAt } = pairing;
  const time = new Date(expiresAt).toLocaleTimeString(locale.value, { timeStyle: "short" });
  const picture = `data:image/svg+xml,${encodeURIComponent(renderSVG(url, { border: 4, ecc: "M" }))}`;

  useEffect(() => {
    const timer = setTimeout(onClose, expiresAt - Date.now());
    return () => clearTimeout(timer);
  }, [expiresAt]);

  function cancel(): void {
    onClose();
    void runCommand("device cancel", {});
  }

  return (
    <Dialog
      title={t("Pair a phone")}
      onClose={cancel}
      actions={
        <>
          <CopyButton label={t("Copy the link")} text={url} />
          <Button label={t("Cancel")} tone="plain" autofocus onClick={cancel} />
        </>
      }
    >
      <img class="device-code" src={picture} alt={t("The pairing link as a QR code")} />
      <p>{t("Scan it with the phone's camera. It works once, until {time}.", { time })}</p>
    </Dialog>
  );
}

export function DeviceList() {
  const [list, setList] = useState<Devices | null>(null);
  const [pairing, setPairing] = useState<Pairing | null>(null);
  const { isBusy, problem, attempt } = useAttempt();
  useEffect(() => watchTopic({ topic: "devices" }, (event) => "list" in event && setList(event.list)), []);

  const target = `http://127.0.0.1:${location.port}`;
  return (
    <section class="machines" aria-label={t("Paired devices")}>
      <p class="settings-aside">
        <Prose
          text={t(
            "Ember listens on this computer alone. Run `tailscale serve --bg {target}`, or another HTTPS proxy that keeps the Host header, and name its address above.",
            { target },
          )}
        />
      </p>
      <p class="setting-note">
        {t(
          "A paired device can read every session, approve what agents ask and reply to them, so pair only your own. Typing also opens shells and the orchestrator to it.",
        )}
      </p>
      {list?.devices.length === 0 && <p class="setting-note">{t("No device is paired yet.")}</p>}
      <ul>
        {list?.devices.map((device) => (
          <DeviceRow key={device.id} device={device} />
        ))}
      </ul>
      <div>
        <Button
          label={t("Pair a phone")}
          icon={QrCode}
          tone="primary"
          command="device pair"
          disabled={isBusy || phoneOrigin(settings.value) === null}
          onClick={() => attempt(async () => setPairing(await callHost("device pair", {})))}
        >
          {t("Pair a phone")}
        </Button>
      </div>
      {problem && (
        <p role="alert" class="setting-error">
          <Prose text={problem} />
        </p>
      )}
      {pairing && pairing.expiresAt === list?.pairingUntil && (
        <PairingCode pairing={pairing} onClose={() => setPairing(null)} />
      )}
    </section>
  );
}
