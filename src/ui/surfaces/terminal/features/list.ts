import type { ComponentType } from "preact";
import type { Pane } from "../../../state/panes.ts";
import type { PaneFeature } from "../openPane.ts";
import { ContextMenu } from "./ContextMenu.tsx";
import { clipboard } from "./clipboard.ts";
import { fileDrop } from "./fileDrop.ts";
import { links } from "./links.ts";
import { readingPosition } from "./readingPosition.ts";
import { renderer } from "./renderer.ts";
import { shiftEnter } from "./shiftEnter.ts";
import { steadyCursor } from "./steadyCursor.ts";

/** Each runs once for every pane that is opened. */
export const paneFeatures: ReadonlyArray<PaneFeature> = [
  renderer,
  steadyCursor,
  readingPosition,
  links,
  clipboard,
  fileDrop,
  shiftEnter,
];

/** Each is drawn inside every pane's element, over its terminal. */
export const paneOverlays: ReadonlyArray<ComponentType<{ readonly pane: Pane }>> = [ContextMenu];
