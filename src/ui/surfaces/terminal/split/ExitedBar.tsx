import { Power } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { PaneSummary } from "../../../../domain/pane/summary.ts";
import type { Card } from "../../../../domain/session/session.ts";
import { Banner } from "../../../kit/Banner.tsx";
import { Button } from "../../../kit/Button.tsx";
import { runCommand } from "../../../state/commands.ts";
import { t, tReceived } from "../../../state/translate.ts";

function ExitedBar({ reason, children }: { readonly reason: string; readonly children: ComponentChildren }) {
  return (
    <div class="exited-bar">
      <Banner icon={Power} actions={children}>
        <p class="truncate" title={reason}>
          <strong>{reason || t("Exited")}</strong>
        </p>
      </Banner>
    </div>
  );
}

export function SessionExitedBar({ card }: { readonly card: Card }) {
  return (
    <ExitedBar reason={tReceived(card.status.reason)}>
      <Button label={t("New session here")} command="new" input={{ dir: card.cwd }} />
      <Button label={t("Close")} tone="plain" command="close" />
    </ExitedBar>
  );
}

export function PaneExitedBar({ pane }: { readonly pane: PaneSummary }) {
  const close = () => void runCommand("pane close", { pane: pane.id });
  return (
    <ExitedBar reason={tReceived(pane.reason)}>
      <Button label={t("Close")} tone="plain" command="pane close" onClick={close} />
    </ExitedBar>
  );
}
