import type { RefObject, TargetedPointerEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { moveDivider, RESIZE_STEP, resized, stepTowards } from "../../../../domain/pane/arrange.ts";
import type { Card, Layout } from "../../../../domain/session/session.ts";
import { onEscape } from "../../../kit/onEscape.ts";
import { useSpring } from "../../../kit/useSpring.ts";
import { focusTerminal } from "../../../state/panes.ts";
import { t } from "../../../state/translate.ts";
import { showFailure } from "../showFailure.ts";
import { lengthOf, setShares, smallestShare } from "./sizes.ts";

/** However far the pointer goes past a pane's minimum, the divider follows it by less than this. */
const MOST_GIVE_PIXELS = 28;

/** A pull of this length gets half of the give. */
const HALF_GIVE_PIXELS = 90;

export interface DividerProps {
  readonly card: Card;
  readonly layout: Layout;
  /** That of the pane before it. */
  readonly index: number;
  readonly edge: number;
  readonly area: RefObject<HTMLElement | null>;
  /** The shares to show while it is held, and null once it is not. */
  readonly onDrag: (shares: ReadonlyArray<number> | null) => void;
}

function give(pull: number): number {
  return (MOST_GIVE_PIXELS * pull) / (Math.abs(pull) + HALF_GIVE_PIXELS);
}

export function Divider({ card, layout, index, edge, area, onDrag }: DividerProps) {
  const element = useRef<HTMLDivElement>(null);
  const cancelDrag = useRef<(() => void) | null>(null);
  const stretch = useSpring(element, (style, pixels) => style.setProperty("--stretch", `${pixels}px`), {
    damping: 0.55,
    precision: 0.2,
  });
  useLayoutEffect(() => () => cancelDrag.current?.(), []);

  const isRow = layout.direction === "row";
  const moved = (distance: number) =>
    moveDivider(layout.shares, index, distance, smallestShare(area.current, layout));
  const commit = (shares: ReadonlyArray<number>) => void setShares(card, layout, shares).catch(showFailure);
  const makeEven = () => commit(resized(layout, index, "even"));

  function beginDrag(press: TargetedPointerEvent<HTMLDivElement>): void {
    const divider = press.currentTarget;
    const length = lengthOf(area.current, layout);
    const listening = new AbortController();
    const { signal } = listening;
    let shares = layout.shares;

    function follow(event: PointerEvent): void {
      const pixels = isRow ? event.clientX - press.clientX : event.clientY - press.clientY;
      shares = moved(pixels / length);
      const pull = pixels - ((shares[index] ?? 0) - (layout.shares[index] ?? 0)) * length;
      divider.dataset.held = Math.abs(pull) > 1 ? "atLimit" : "free";
      stretch.jump(give(pull));
      onDrag(shares);
    }

    function finish(): void {
      listening.abort();
      cancelDrag.current = null;
      delete divider.dataset.held;
      stretch.to(0);
      onDrag(null);
    }

    function release(): void {
      if (shares !== layout.shares) {
        commit(shares);
      }
      finish();
    }

    cancelDrag.current = finish;
    divider.setPointerCapture(press.pointerId);
    divider.addEventListener("pointermove", follow, { signal });
    divider.addEventListener("pointerup", release, { signal });
    divider.addEventListener("lostpointercapture", finish, { signal });
    onEscape(finish, signal);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = stepTowards(layout, event.key.replace("Arrow", "").toLowerCase());
    const distance = { Home: -1, End: 1 }[event.key] ?? step * RESIZE_STEP;
    if (distance !== 0) {
      commit(moved(distance));
    } else if (event.key === "Enter") {
      makeEven();
    } else if (event.key === "Escape") {
      focusTerminal();
    }
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: an <hr> cannot be moved, and this is a window splitter
    <div
      ref={element}
      class="split-divider"
      style={{ "--edge": edge }}
      role="separator"
      tabIndex={0}
      aria-label={t("Divider after pane {position}", { position: index + 1 })}
      aria-orientation={isRow ? "vertical" : "horizontal"}
      aria-valuenow={Math.round(edge * 100)}
      // The keyboard stays in the terminal.
      onMouseDown={(event) => event.preventDefault()}
      onPointerDown={(event) => event.button === 0 && beginDrag(event)}
      onDblClick={makeEven}
      onKeyDown={onKeyDown}
    />
  );
}
