import { Power } from "lucide-preact";
import type { Card } from "../../../domain/session/session.ts";
import { Banner } from "../../kit/Banner.tsx";
import { Button } from "../../kit/Button.tsx";
import { t } from "../../state/translate.ts";
import { PaneView } from "./PaneView.tsx";

function ExitedBar({ card }: { readonly card: Card }) {
  const actions = (
    <>
      <Button label={t("New session here")} command="new" input={{ dir: card.cwd }} />
      <Button label={t("Close")} tone="plain" command="close" />
    </>
  );

  return (
    <div class="exited-bar">
      <Banner icon={Power} actions={actions}>
        <p class="truncate">
          <strong>{card.status.reason || t("Exited")}</strong>
        </p>
      </Banner>
    </div>
  );
}

/** One session's panes. Hidden, it keeps its layout, so showing it again needs no refit. */
export function SessionView({ card, isShown }: { readonly card: Card; readonly isShown: boolean }) {
  return (
    <div class="session-view" data-shown={isShown} inert={!isShown}>
      <div class="session-panes">
        {card.panes.map((pane) => (
          <PaneView key={pane} id={pane} session={card.id} isVisible={isShown} />
        ))}
      </div>
      {card.status.state === "exited" && <ExitedBar card={card} />}
    </div>
  );
}
