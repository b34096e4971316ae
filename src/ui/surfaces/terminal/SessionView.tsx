import type { Card } from "../../../domain/session/session.ts";
import { layoutOf } from "../../state/layouts.ts";
import { isUnreachable } from "../../state/machines.ts";
import { SessionExitedBar } from "./split/ExitedBar.tsx";
import { Split } from "./split/Split.tsx";

/** One session's panes. Hidden, it keeps its layout, so showing it again needs no refit. */
export function SessionView({ card, isShown }: { readonly card: Card; readonly isShown: boolean }) {
  const layout = layoutOf(card);

  return (
    <div
      class="session-view"
      data-shown={isShown}
      data-unreachable={isUnreachable(card) || undefined}
      inert={!isShown}
    >
      <div class="session-panes">{layout && <Split card={card} layout={layout} isShown={isShown} />}</div>
      {card.status.state === "exited" && card.panes.length <= 1 && <SessionExitedBar card={card} />}
    </div>
  );
}
