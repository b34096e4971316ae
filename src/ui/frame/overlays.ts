import type { ComponentType } from "preact";
import { Tooltip } from "../kit/Tooltip.tsx";
import { PasteQuestion } from "../surfaces/terminal/PasteQuestion.tsx";
import { CommandLine } from "./commandLine/CommandLine.tsx";
import { Notices } from "./Notices.tsx";
import { Palette } from "./palette/Palette.tsx";
import { ShortcutList } from "./shortcuts/ShortcutList.tsx";
import { Orb } from "./voice/Orb.tsx";
import { Welcome } from "./welcome/Welcome.tsx";
import { WorkspaceDialogs } from "./workspace/WorkspaceDialogs.tsx";

/** Drawn over the whole window once it has loaded. Each returns null while it has nothing to show. */
export const overlays: ReadonlyArray<ComponentType> = [
  Palette,
  CommandLine,
  Welcome,
  ShortcutList,
  PasteQuestion,
  WorkspaceDialogs,
  Notices,
  Orb,
  Tooltip,
];
