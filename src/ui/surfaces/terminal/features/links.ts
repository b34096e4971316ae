import { WebLinksAddon } from "@xterm/addon-web-links";
import { desktop } from "../../../state/desktop.ts";
import type { PaneFeature } from "../openPane.ts";
import { fileLinks } from "./fileLinks.ts";

/** Addresses and file paths in the text, and OSC 8 links. Hovering shows where one really leads. */
export const links: PaneFeature = (pane) => {
  const { terminal, element } = pane;

  function isMeantToOpen(event: MouseEvent): boolean {
    const isPlainClickFree = terminal.modes.mouseTrackingMode === "none" && !terminal.hasSelection();
    return event.button === 0 && (isPlainClickFree || event.ctrlKey || event.metaKey);
  }

  function activate(event: MouseEvent, url: string): void {
    if (isMeantToOpen(event)) {
      desktop.openExternal(url);
    }
  }

  const hovering = {
    hover: (_event: MouseEvent, target: string) => element.setAttribute("title", target),
    leave: () => element.removeAttribute("title"),
  };
  const addon = new WebLinksAddon(activate, hovering);
  terminal.loadAddon(addon);
  terminal.options.linkHandler = { activate, ...hovering };
  const files = terminal.registerLinkProvider(fileLinks(pane, { isMeantToOpen, ...hovering }));

  return () => {
    addon.dispose();
    files.dispose();
  };
};
