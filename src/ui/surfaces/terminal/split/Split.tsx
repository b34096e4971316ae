import "./Split.css";
import { Fragment } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { edgesOf } from "../../../../domain/pane/arrange.ts";
import type { Card, Layout } from "../../../../domain/session/session.ts";
import { isZen } from "../../../state/chrome.ts";
import { isFitHeld } from "../../../state/panes.ts";
import { PaneView } from "../PaneView.tsx";
import { Divider } from "./Divider.tsx";
import { PaneExitedBar } from "./ExitedBar.tsx";
import { FocusOutline } from "./FocusOutline.tsx";
import { PaneHeader } from "./PaneHeader.tsx";

export interface SplitProps {
  readonly card: Card;
  readonly layout: Layout;
  readonly isShown: boolean;
}

/** Panes are placed by their edges, so one that a zoom hides keeps its size, and its program its layout. */
export function Split({ card, layout, isShown }: SplitProps) {
  const element = useRef<HTMLDivElement>(null);
  const [dragged, setDragged] = useState<ReadonlyArray<number> | null>(null);
  const isDragging = dragged?.length === card.panes.length;
  const shares = isDragging ? dragged : layout.shares;
  const edges = edgesOf(shares);
  const isSplit = card.panes.length > 1;

  // Let go only once the last sizes are in the page, so that each program is resized once.
  useLayoutEffect(() => {
    if (isDragging) {
      isFitHeld.value = true;
      return () => {
        isFitHeld.value = false;
      };
    }
  }, [isDragging]);

  function extentOf(index: number): { from: number; to: number } {
    const fillsAll = layout.zoomed && card.panes[index] === layout.active;
    return fillsAll ? { from: 0, to: 1 } : { from: edges[index] ?? 0, to: edges[index + 1] ?? 1 };
  }

  return (
    <div ref={element} class="split" data-direction={layout.direction} data-broadcast={layout.broadcast}>
      {card.panes.map((id, index) => {
        const { from, to } = extentOf(index);
        const summary = isSplit ? card.paneSummaries?.[index] : undefined;
        const isActive = id === layout.active;
        const isHidden = layout.zoomed && !isActive;
        return (
          <Fragment key={id}>
            <div
              class="split-slot"
              style={{ "--from": from, "--to": to }}
              data-active={isActive}
              inert={isHidden}
            >
              {summary && !isZen.value && (
                <PaneHeader card={card} layout={layout} pane={summary} index={index} />
              )}
              <PaneView id={id} session={card.id} isVisible={isShown && !isHidden} />
              {summary?.state === "exited" && <PaneExitedBar pane={summary} />}
            </div>
            {index < card.panes.length - 1 && !layout.zoomed && (
              <Divider
                card={card}
                layout={layout}
                index={index}
                edge={to}
                area={element}
                onDrag={setDragged}
              />
            )}
          </Fragment>
        );
      })}
      {isSplit && <FocusOutline {...extentOf(card.panes.indexOf(layout.active))} glides={!isDragging} />}
      {layout.broadcast && <div class="broadcast-border" />}
    </div>
  );
}
