import { Maximize2, Minimize2, RadioTower, X } from "lucide-preact";
import type { PaneSummary } from "../../../../domain/pane/summary.ts";
import { type Card, type Layout, PaneId } from "../../../../domain/session/session.ts";
import { needsYou } from "../../../../domain/status/status.ts";
import { stateWords } from "../../../frame/sidebar/CardState.tsx";
import { Button } from "../../../kit/Button.tsx";
import { runCommand } from "../../../state/commands.ts";
import { choosePane, focusTerminal } from "../../../state/panes.ts";
import { t } from "../../../state/translate.ts";
import { showFailure } from "../showFailure.ts";

export interface PaneHeaderProps {
  readonly card: Card;
  readonly layout: Layout;
  readonly pane: PaneSummary;
  readonly index: number;
}

/** A zoom must not hide a pane that is waiting for an answer without a word. */
function HiddenPanes({ card, pane }: Pick<PaneHeaderProps, "card" | "pane">) {
  const hidden = card.paneSummaries?.filter((other) => other.id !== pane.id) ?? [];
  const isNeeded = hidden.some((other) => needsYou(other.state));
  return (
    <span class="pane-header-state truncate" data-state={isNeeded ? "question" : "idle"}>
      {isNeeded
        ? t("zoomed; a hidden pane needs you")
        : t("zoomed; {count} hidden", { count: hidden.length })}
    </span>
  );
}

/** In a split, the card speaks for the most urgent pane, and this says which one that is. */
export function PaneHeader({ card, layout, pane, index }: PaneHeaderProps) {
  const target = { pane: pane.id };

  function takeKeyboard(event: MouseEvent): void {
    event.preventDefault();
    if (!(event.target as Element).closest("button")) {
      choosePane(card.id, PaneId.make(pane.id)).catch(showFailure);
      focusTerminal();
    }
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: `pane focus` does the same from the keyboard
    <div class="pane-header" onMouseDown={takeKeyboard}>
      <span class="pane-header-position">{index + 1}</span>
      <span class="pane-header-name truncate">{pane.name}</span>
      {pane.state !== "idle" && (
        <span class="pane-header-state" data-state={pane.state}>
          {stateWords(pane.state)}
        </span>
      )}
      {layout.zoomed && <HiddenPanes card={card} pane={pane} />}
      <div class="pane-header-actions">
        {layout.broadcast && (
          <Button label={t("Stop broadcasting")} class="pane-broadcast" icon={RadioTower} command="broadcast">
            <span>{t("Broadcasting")}</span>
          </Button>
        )}
        <Button
          label={layout.zoomed ? t("Show all panes") : t("Zoom pane {position}", { position: index + 1 })}
          icon={layout.zoomed ? Minimize2 : Maximize2}
          command="zoom"
          onClick={() => void runCommand("zoom", target)}
        />
        <Button
          label={t("Close pane {position}", { position: index + 1 })}
          icon={X}
          command="pane close"
          onClick={() => void runCommand("pane close", target)}
        />
      </div>
    </div>
  );
}
