import "./floating.css";
import type { Placement } from "@floating-ui/dom";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Anchor, useAnchor } from "./useAnchor.ts";
import { useEntrance } from "./useSpring.ts";

export interface PopoverProps {
  readonly anchor: Anchor;
  readonly label: string;
  readonly placement?: Placement;
  /** On Esc, or a press outside it and its anchor. Stop rendering it to close it. */
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** Floats beside its anchor. It takes the keyboard, and gives it back when it closes. */
export function Popover({ anchor, label, placement = "bottom-start", onClose, children }: PopoverProps) {
  const element = useRef<HTMLDivElement>(null);
  const close = useRef(onClose);
  close.current = onClose;
  useAnchor(element, anchor, placement);
  useEntrance(element);

  useLayoutEffect(() => {
    const popover = element.current as HTMLElement;
    const before = document.activeElement as HTMLElement | null;
    popover.focus();

    function closeIfOutside(event: Event): void {
      const path = event.composedPath();
      if (!path.includes(popover) && !(anchor instanceof Element && path.includes(anchor))) {
        close.current();
      }
    }
    const listening = new AbortController();
    for (const type of ["pointerdown", "focusin"]) {
      window.addEventListener(type, closeIfOutside, { capture: true, signal: listening.signal });
    }

    return () => {
      listening.abort();
      if (popover.contains(document.activeElement) || document.activeElement === document.body) {
        before?.focus();
      }
    };
  }, [anchor]);

  function closeOnEscape(event: KeyboardEvent): void {
    if (event.key === "Escape" && !event.isComposing) {
      event.preventDefault();
      event.stopPropagation();
      onClose();
    }
  }

  return (
    <div
      ref={element}
      popover="manual"
      role="dialog"
      aria-label={label}
      tabIndex={-1}
      class="floating"
      onKeyDown={closeOnEscape}
    >
      {children}
    </div>
  );
}
