import { useLayoutEffect, useRef } from "preact/hooks";
import type { Card } from "../../../domain/session/session.ts";
import { commandHint } from "../../kit/Button.tsx";
import { showTooltip, useTooltip } from "../../kit/Tooltip.tsx";
import { animate } from "../../kit/ticker.ts";
import { useSpring } from "../../kit/useSpring.ts";
import { runCommand } from "../../state/commands.ts";
import { t } from "../../state/translate.ts";

const HOLD_MS = 500;

function isPressKey(event: KeyboardEvent): boolean {
  return event.key === " " || event.key === "Enter";
}

/** The card's ✕. A ring fills while it is held, and unwinds if it is let go early. */
export function HoldToClose({ card, isTabStop }: { readonly card: Card; readonly isTabStop: boolean }) {
  const hint = commandHint(t("Hold to close"), "close");
  const tooltip = useTooltip(hint);
  const ring = useRef<SVGCircleElement>(null);
  const stopHolding = useRef<(() => void) | null>(null);
  const progress = useSpring(
    ring,
    (style, share) => {
      style.strokeDashoffset = String(1 - share);
      style.opacity = share > 0 ? "1" : "0";
    },
    { stiffness: 1400, precision: 0.01 },
  );
  useLayoutEffect(() => () => stopHolding.current?.(), []);

  function hold(): void {
    const started = performance.now();
    stopHolding.current?.();
    stopHolding.current = animate(() => {
      const share = (performance.now() - started) / HOLD_MS;
      progress.jump(Math.min(1, share));
      if (share >= 1) {
        stopHolding.current = null;
        void runCommand("close", { session: card.id }).then(() => progress.to(0));
      }
      return share < 1;
    });
  }

  function letGo(): void {
    if (stopHolding.current) {
      stopHolding.current();
      stopHolding.current = null;
      progress.to(0);
    }
  }

  /** A plain click does nothing, so it says what would. */
  function release(button: HTMLElement): void {
    if (stopHolding.current) {
      letGo();
      showTooltip(button, hint);
    }
  }

  return (
    <button
      {...tooltip}
      type="button"
      class="card-close"
      aria-label={t("Hold to close {name}", { name: card.name })}
      tabIndex={isTabStop ? 0 : -1}
      onMouseDown={(event) => event.preventDefault()}
      onPointerDown={(event) => event.button === 0 && hold()}
      onPointerUp={(event) => release(event.currentTarget)}
      onPointerOut={letGo}
      onPointerCancel={letGo}
      onKeyDown={(event) => isPressKey(event) && !event.repeat && hold()}
      onKeyUp={(event) => isPressKey(event) && release(event.currentTarget)}
      onFocusOut={letGo}
    >
      <svg width="24" height="24" viewBox="0 0 24 24" aria-hidden="true">
        <path d="m9 9 6 6m0-6-6 6" />
        <circle ref={ring} cx="12" cy="12" r="10" pathLength="1" transform="rotate(-90 12 12)" />
      </svg>
    </button>
  );
}
