import { WebLinksAddon } from "@xterm/addon-web-links";
import { desktop } from "../../../state/desktop.ts";
import type { PaneFeature } from "../openPane.ts";

/** Addresses in the text, and OSC 8 links. Hovering shows where one really leads. */
export const links: PaneFeature = ({ terminal, element }) => {
  function activate(event: MouseEvent, url: string): void {
    const isPlainClickFree = terminal.modes.mouseTrackingMode === "none" && !terminal.hasSelection();
    if (event.button === 0 && (isPlainClickFree || event.ctrlKey || event.metaKey)) {
      desktop.openExternal(url);
    }
  }

  const hovering = {
    hover: (_event: MouseEvent, url: string) => element.setAttribute("title", url),
    leave: () => element.removeAttribute("title"),
  };
  const addon = new WebLinksAddon(activate, hovering);
  terminal.loadAddon(addon);
  terminal.options.linkHandler = { activate, ...hovering };
  return () => addon.dispose();
};
