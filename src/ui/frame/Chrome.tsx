/** The controls that hide the window's chrome, and bring it back. */
import { PanelLeftClose, PanelLeftOpen } from "lucide-preact";
import { Button } from "../kit/Button.tsx";
import { Keys } from "../kit/Keys.tsx";
import { isSidebarShown } from "../state/chrome.ts";
import { chordFor } from "../state/keyboard.ts";
import { t } from "../state/translate.ts";
import { NeedsYouCount } from "./sidebar/NeedsYouCount.tsx";

/** With the cards out of sight, it carries their count. */
export function SidebarButton() {
  const isShown = isSidebarShown.value;

  return (
    <div class="sidebar-button" data-alone={!isShown}>
      <Button
        label={isShown ? t("Hide the sidebar") : t("Show the sidebar")}
        icon={isShown ? PanelLeftClose : PanelLeftOpen}
        command="sidebar"
      />
      {!isShown && <NeedsYouCount />}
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
