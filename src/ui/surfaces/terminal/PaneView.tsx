import "@xterm/xterm/css/xterm.css";
import "./PaneView.css";
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { PaneId, SessionId } from "../../../domain/session/session.ts";
import { choosePane, openPanes } from "../../state/panes.ts";
import { paneFeatures, paneOverlays } from "./features/list.ts";
import { openPane } from "./openPane.ts";
import { showFailure } from "./showFailure.ts";

export interface PaneViewProps {
  readonly id: PaneId;
  readonly session: SessionId;
  readonly isVisible: boolean;
}

export function PaneView({ id, session, isVisible }: PaneViewProps) {
  const element = useRef<HTMLDivElement>(null);
  const grid = useRef<HTMLDivElement>(null);
  const visible = useSignal(isVisible);
  const pane = openPanes.value.find((candidate) => candidate.id === id);

  useLayoutEffect(() => {
    visible.value = isVisible;
  }, [isVisible]);

  useLayoutEffect(() => {
    const place = { element: element.current as HTMLElement, grid: grid.current as HTMLElement };
    return openPane({ id, session, visible, ...place }, paneFeatures);
  }, [id]);

  return (
    <div
      ref={element}
      class="pane"
      data-pane={id}
      onFocusIn={() => choosePane(session, id).catch(showFailure)}
    >
      <div ref={grid} class="pane-grid" />
      {pane && paneOverlays.map((Overlay, index) => <Overlay key={index} pane={pane} />)}
    </div>
  );
}
