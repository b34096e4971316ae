import "./project.css";
import { EthernetPort } from "lucide-preact";
import { useState } from "preact/hooks";
import type { PortHolder } from "../../../domain/port/holder.ts";
import { Banner } from "../../kit/Banner.tsx";
import { Button } from "../../kit/Button.tsx";
import { callHost, describeFailure } from "../../state/commands.ts";
import type { Pane } from "../../state/panes.ts";
import { shortPath } from "../../state/shortPath.ts";
import { surroundings } from "../../state/surroundings.ts";
import { showToast } from "../../state/toasts.ts";
import { t } from "../../state/translate.ts";

function Offer({ holder }: { readonly holder: PortHolder }) {
  const [isEnding, setEnding] = useState(false);
  const { port, pid, name, commandLine, cwd } = holder;

  async function end(): Promise<void> {
    setEnding(true);
    try {
      await callHost("port free", { port, pid });
      showToast({ tone: "info", message: t("Port {port} is free. Run the command again.", { port }) });
    } catch (failure) {
      showToast({ tone: "error", message: describeFailure(failure) });
    }
    setEnding(false);
  }

  const actions = (
    <div class="port-offer-actions">
      <Button
        label={isEnding ? t("Ending…") : t("End {name}", { name })}
        tone="plain"
        command="port free"
        input={{ port, pid }}
        disabled={isEnding}
        onClick={end}
      />
      <Button label={t("Leave it")} command="port dismiss" />
    </div>
  );
  return (
    <div class="port-offer">
      <Banner icon={EthernetPort} actions={actions}>
        <p>
          <strong>{t("Port {port} is held by {name}, process {pid}.", { port, name, pid })}</strong>
        </p>
        <p class="banner-note truncate" title={commandLine}>
          {commandLine}
        </p>
        {cwd && (
          <p class="banner-note truncate" title={cwd}>
            {t("in {folder}", { folder: shortPath(cwd) })}
          </p>
        )}
      </Banner>
    </div>
  );
}

/** It floats over the pane whose program could not listen, and never takes the keyboard. */
export function PortOffer({ pane }: { readonly pane: Pane }) {
  const conflict = surroundings.value.get(pane.session)?.conflict;
  return conflict?.pane === pane.id ? <Offer key={conflict.holder.pid} holder={conflict.holder} /> : null;
}
