// How the panel shows outside itself: in the title bar, and on a card.
import { PanelRight } from "lucide-preact";
import type { Card } from "../../../domain/session/session.ts";
import { Button } from "../../kit/Button.tsx";
import { panels } from "../../state/panels.ts";
import { shownSessionId } from "../../state/sessions.ts";
import { t } from "../../state/translate.ts";
import { activePanel, isPanelOpen } from "./state.ts";

export function PanelButton() {
  const hasUnseen = !isPanelOpen.value && (activePanel.value?.unseen.length ?? 0) > 0;
  return (
    <Button
      label={hasUnseen ? t("Panel, with something new") : t("Panel")}
      icon={PanelRight}
      command="panel toggle"
      class={hasUnseen ? "has-unseen" : ""}
      aria-pressed={isPanelOpen.value}
    />
  );
}

export function PanelFact({ card }: { readonly card: Card }) {
  const panel = panels.value.find(({ session }) => session === card.id);
  if (!panel?.unseen.length || card.id === shownSessionId.value) {
    return null;
  }
  const label = t("Something new on its panel");
  return (
    <span class="card-panel" role="img" aria-label={label} title={label}>
      <PanelRight size={12} aria-hidden="true" />
    </span>
  );
}
