import { effect } from "@preact/signals";
import { deriveTokens } from "../../domain/theme/tokens.ts";
import { TITLE_BAR_HEIGHT } from "../../domain/window/desktopShell.ts";
import { fontStack } from "../../domain/window/fontStack.ts";
import { applyBackdrop } from "./backdrop.ts";
import { desktop } from "./desktop.ts";
import { isLoaded } from "./host.ts";
import { settings, theme } from "./settings.ts";

/** The last look, so that a light window does not flash dark while its settings load. */
const LAST_LOOK_KEY = "ember.v1.look";

const root = document.documentElement;

function setVariables(): void {
  const { font, window } = settings.value;
  const variables = {
    ...deriveTokens(theme.value),
    selection: theme.value.selection,
    font: fontStack(font.uiFamily || font.family),
    "terminal-padding": `${window.padding}px`,
    "sidebar-width": `${window.sidebarWidth}px`,
    "title-bar-height": `${TITLE_BAR_HEIGHT}px`,
  };

  root.style.colorScheme = theme.value.dark ? "dark" : "light";
  root.dataset.tone = theme.value.dark ? "dark" : "light";
  for (const [name, value] of Object.entries(variables)) {
    root.style.setProperty(`--${name}`, value);
  }
}

/** Keeps the page's CSS variables, and the frame around it, in step with the settings. */
export function applyAppearance(): void {
  applyBackdrop();
  setVariables();
  root.style.cssText += localStorage.getItem(LAST_LOOK_KEY) ?? "";

  effect(() => {
    if (!isLoaded.value) {
      return;
    }
    setVariables();
    localStorage.setItem(LAST_LOOK_KEY, root.style.cssText);

    const { dark, background, foreground } = theme.value;
    desktop.setChromeColors({ dark, background, foreground });
  });
}
