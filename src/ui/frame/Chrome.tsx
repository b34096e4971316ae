/** The controls that hide the window's chrome, and bring it back. */
import { PanelLeftClose, PanelLeftOpen } from "lucide-preact";
import { Button } from "../kit/Button.tsx";
import { Keys } from "../kit/Keys.tsx";
import { isSidebarShown } from "../state/chrome.ts";
import { chordFor } from "../state/keyboard.ts";
import { needsYouCount } from "../state/sessions.ts";
import { t } from "../state/translate.ts";

/** With the cards out of sight, it carries their count. */
export function SidebarButton() {
  const isShown = isSidebarShown.value;
  const count = isShown ? 0 : needsYouCount.value;

  return (
    <div class="sidebar-button" data-alone={!isShown}>
      <Button
        label={isShown ? t("Hide the sidebar") : t("Show the sidebar")}
        icon={isShown ? PanelLeftClose : PanelLeftOpen}
        command="sidebar"
      />
      {count > 0 && (
        <span role="status" class="sidebar-button-count">
          {count === 1 ? t("1 needs you") : t("{count} need you", { count })}
        </span>
      )}
    </div>
  );
}

/** Unseen until the pointer or the keyboard comes to it. */
export function ZenExit() {
  return (
    <div class="zen-exit">
      <h1 class="visually-hidden">Ember</h1>
      <Button label={t("Leave zen mode")} tone="plain" command="zen">
        {t("Leave zen mode")}
        <Keys chord={chordFor("zen")} />
      </Button>
    </div>
  );
}
