import "./floating.css";
import { signal } from "@preact/signals";
import type { TargetedEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Chord } from "../../domain/keys/chord.ts";
import { Keys } from "./Keys.tsx";
import { useAnchor } from "./useAnchor.ts";

const DELAY_MS = 450;

export interface Hint {
  readonly label: string;
  readonly chord?: Chord | undefined;
  /** What to type for the same effect, such as `ember new`. */
  readonly commandLine?: string | undefined;
}

interface ShownHint {
  readonly anchor: HTMLElement;
  readonly hint: Hint;
}

const shown = signal<ShownHint | null>(null);
let delay: ReturnType<typeof setTimeout> | undefined;

export function showTooltip(anchor: HTMLElement, hint: Hint): void {
  clearTimeout(delay);
  shown.value = anchor.isConnected ? { anchor, hint } : null;
}

export function hideTooltip(): void {
  clearTimeout(delay);
  shown.value = null;
}

/** Props that give an element a tooltip, under the pointer and under the keyboard's focus. */
export function useTooltip(hint: Hint) {
  const anchor = useRef<HTMLElement | null>(null);
  useLayoutEffect(
    () => () => {
      if (shown.peek()?.anchor === anchor.current) {
        hideTooltip();
      }
    },
    [],
  );

  function showSoon({ currentTarget }: TargetedEvent<HTMLElement>): void {
    anchor.current = currentTarget;
    clearTimeout(delay);
    delay = setTimeout(() => showTooltip(currentTarget, hint), DELAY_MS);
  }

  return {
    onPointerEnter: showSoon,
    onPointerLeave: hideTooltip,
    onFocus(event: TargetedEvent<HTMLElement>) {
      if (event.currentTarget.matches(":focus-visible")) {
        showSoon(event);
      }
    },
    onBlur: hideTooltip,
  };
}

function Bubble({ anchor, hint }: ShownHint) {
  const element = useRef<HTMLDivElement>(null);
  useAnchor(element, anchor, "bottom");
  useLayoutEffect(() => {
    const listening = new AbortController();
    for (const type of ["pointerdown", "keydown"]) {
      window.addEventListener(type, hideTooltip, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  return (
    <div ref={element} popover="manual" role="tooltip" class="floating tooltip">
      <div class="tooltip-label">
        {hint.label}
        <Keys chord={hint.chord} />
      </div>
      {hint.commandLine && <code>{hint.commandLine}</code>}
    </div>
  );
}

/** The window's one tooltip. */
export function Tooltip() {
  return shown.value && <Bubble {...shown.value} />;
}
