import type { ComponentType } from "preact";
import { PortOffer } from "../../../frame/project/PortOffer.tsx";
import type { Pane } from "../../../state/panes.ts";
import { blocks } from "../blocks/blocks.ts";
import { PinnedCommand } from "../blocks/PinnedCommand.tsx";
import { FindBar } from "../find/FindBar.tsx";
import { find } from "../find/find.ts";
import { HistoryNotice } from "../history/HistoryNotice.tsx";
import { Scrollbar } from "../history/Scrollbar.tsx";
import { scrolling } from "../history/scrolling.ts";
import { glidingCaret } from "../motion/glidingCaret.ts";
import { inertialScroll } from "../motion/inertialScroll.ts";
import { outputMotion } from "../motion/outputMotion.ts";
import { ScreenEffects } from "../motion/ScreenEffects.tsx";
import type { PaneFeature } from "../openPane.ts";
import { batchedScrolling } from "./batchedScrolling.ts";
import { ContextMenu } from "./ContextMenu.tsx";
import { clipboard } from "./clipboard.ts";
import { fileDrop } from "./fileDrop.ts";
import { ligatures } from "./ligatures.ts";
import { links } from "./links.ts";
import { quietDeselection } from "./quietDeselection.ts";
import { readingPosition } from "./readingPosition.ts";
import { renderer } from "./renderer.ts";
import { shiftEnter } from "./shiftEnter.ts";
import { steadyCursor } from "./steadyCursor.ts";

/** Each runs once for every pane that is opened. */
export const paneFeatures: ReadonlyArray<PaneFeature> = [
  renderer,
  batchedScrolling,
  quietDeselection,
  ligatures,
  steadyCursor,
  scrolling,
  readingPosition,
  blocks,
  find,
  links,
  clipboard,
  fileDrop,
  shiftEnter,
  glidingCaret,
  outputMotion,
  inertialScroll,
];

/** Each is drawn inside every pane's element, over its terminal. */
export const paneOverlays: ReadonlyArray<ComponentType<{ readonly pane: Pane }>> = [
  PortOffer,
  ScreenEffects,
  Scrollbar,
  PinnedCommand,
  HistoryNotice,
  FindBar,
  ContextMenu,
];
