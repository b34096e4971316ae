import type { TargetedMouseEvent } from "preact";
import { useState } from "preact/hooks";

/** Ties a menu to its button. Spread `opener` on the button, and draw the menu while there is an `anchor`. */
export function useMenu() {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const opener = {
    "aria-haspopup": "menu",
    "aria-expanded": anchor !== null,
    onClick: ({ currentTarget }: TargetedMouseEvent<HTMLElement>) => setAnchor(anchor ? null : currentTarget),
  } as const;

  return { anchor, opener, closeMenu: () => setAnchor(null) };
}
