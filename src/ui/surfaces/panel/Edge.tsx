import type { TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { defaultSettings } from "../../../domain/config/settings.ts";
import { clamp } from "../../../domain/number/clamp.ts";
import { onEscape } from "../../kit/onEscape.ts";
import { runCommand } from "../../state/commands.ts";
import { isFitHeld } from "../../state/panes.ts";
import { settings } from "../../state/settings.ts";
import { t } from "../../state/translate.ts";
import { draggedWidth, NARROWEST, WIDEST } from "./width.ts";

const KEY_STEP = 40;

/** The setting's new value reaches the window on its own way, a moment after the answer. */
const SETTING_DELAY_MS = 1000;

function clamped(width: number): number {
  return Math.round(clamp(width, NARROWEST, WIDEST));
}

function shownWidth(edge: HTMLElement): number {
  return edge.parentElement?.offsetWidth ?? NARROWEST;
}

async function saveWidth(wanted: number): Promise<void> {
  const width = clamped(wanted);
  draggedWidth.value = width;
  await runCommand("set", { path: "panel.width", value: String(width) });
  setTimeout(() => {
    if (draggedWidth.peek() === width && !isFitHeld.peek()) {
      draggedWidth.value = null;
    }
  }, SETTING_DELAY_MS);
}

/** The terminal is refitted once, on release. */
function beginDrag(press: TargetedPointerEvent<HTMLElement>): void {
  const edge = press.currentTarget;
  const startWidth = shownWidth(edge);
  const listening = new AbortController();
  const { signal } = listening;

  function follow({ clientX }: PointerEvent): void {
    draggedWidth.value = clamped(startWidth + press.clientX - clientX);
  }

  function finish(isKept: boolean): void {
    const width = shownWidth(edge);
    listening.abort();
    delete edge.dataset.held;
    if (isKept && width !== startWidth) {
      void saveWidth(width);
    } else {
      draggedWidth.value = null;
    }
    isFitHeld.value = false;
  }

  isFitHeld.value = true;
  edge.dataset.held = "";
  edge.setPointerCapture(press.pointerId);
  edge.addEventListener("pointermove", follow, { signal });
  // On the window, which still hears of it if the panel has been taken away meanwhile.
  window.addEventListener("pointerup", () => finish(edge.isConnected), { signal });
  window.addEventListener("pointercancel", () => finish(false), { signal });
  onEscape(() => finish(false), signal);
}

function onKeyDown({ key, currentTarget }: TargetedKeyboardEvent<HTMLElement>): void {
  const step = { ArrowLeft: KEY_STEP, ArrowRight: -KEY_STEP }[key];
  if (step !== undefined) {
    void saveWidth(shownWidth(currentTarget) + step);
  }
}

export function Edge() {
  return (
    // biome-ignore lint/a11y/useSemanticElements: an <hr> cannot be moved, and this is a window splitter
    <div
      class="panel-edge"
      role="separator"
      tabIndex={0}
      aria-label={t("Width of the panel")}
      aria-orientation="vertical"
      aria-valuemin={NARROWEST}
      aria-valuemax={WIDEST}
      aria-valuenow={settings.value.panel.width}
      // The keyboard stays in the terminal.
      onMouseDown={(event) => event.preventDefault()}
      onPointerDown={(event) => event.button === 0 && beginDrag(event)}
      onDblClick={() => saveWidth(defaultSettings.panel.width)}
      onKeyDown={onKeyDown}
    />
  );
}
