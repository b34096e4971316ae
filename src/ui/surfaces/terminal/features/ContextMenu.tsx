import { ClipboardPaste, Columns2, Copy, type LucideIcon, Rows2, TextSelect } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { Menu, type MenuItem } from "../../../kit/Menu.tsx";
import { type Anchor, pointAnchor } from "../../../kit/useAnchor.ts";
import { runCommand } from "../../../state/commands.ts";
import { chordFor } from "../../../state/keyboard.ts";
import type { Pane } from "../../../state/panes.ts";
import { t } from "../../../state/translate.ts";
import { shownTerminal } from "../history/scrollPane.ts";

function splitItem(label: string, icon: LucideIcon, direction: "right" | "down"): MenuItem {
  return {
    label,
    icon,
    chord: chordFor("split", { direction }),
    run: () => void runCommand("split", { direction }),
  };
}

function menuItems(pane: Pane): MenuItem[] {
  const terminal = shownTerminal(pane);
  return [
    {
      label: t("Copy"),
      icon: Copy,
      chord: chordFor("copy"),
      disabled: !terminal.hasSelection(),
      run: () => void runCommand("copy", {}),
    },
    {
      label: t("Paste"),
      icon: ClipboardPaste,
      chord: chordFor("paste"),
      run: () => void runCommand("paste", {}),
    },
    { label: t("Select all"), icon: TextSelect, run: () => terminal.selectAll() },
    splitItem(t("Split right"), Columns2, "right"),
    splitItem(t("Split down"), Rows2, "down"),
  ];
}

/** A program that tracks the mouse gets the right button too, unless Shift is held. */
export function ContextMenu({ pane }: { readonly pane: Pane }) {
  const [anchor, setAnchor] = useState<Anchor | null>(null);

  useEffect(() => {
    function open(event: MouseEvent): void {
      event.preventDefault();
      if (shownTerminal(pane).modes.mouseTrackingMode === "none" || event.shiftKey) {
        setAnchor(pointAnchor(event.clientX, event.clientY));
      }
    }
    // The history view is beside the terminal.
    const grid = pane.terminal.element?.parentElement;
    grid?.addEventListener("contextmenu", open);
    return () => grid?.removeEventListener("contextmenu", open);
  }, [pane]);

  return (
    anchor && (
      <Menu anchor={anchor} label={t("Terminal")} items={menuItems(pane)} onClose={() => setAnchor(null)} />
    )
  );
}
