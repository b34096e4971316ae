import { leaveKeysToInputMethod } from "./kit/composition.ts";
import "./kit/fonts.css";
import "./kit/base.css";
import "./kit/controls.css";
import { render } from "preact";
import { BUNDLED_FONT } from "../domain/window/fontStack.ts";
import { App } from "./frame/App.tsx";
import { followNarration } from "./frame/voice/narration.ts";
import { pages } from "./pages/list.ts";
import { playCues } from "./sound/playCues.ts";
import { applyAppearance } from "./state/appearance.ts";
import { registerCommands } from "./state/commands.ts";
import { connect } from "./state/connect.ts";
import { listenForShortcuts } from "./state/keyboard.ts";
import { followLanguage } from "./state/language.ts";
import { reportPresence } from "./state/presence.ts";
import { refuseStrayDrops } from "./surfaces/terminal/features/fileDrop.ts";
import { windowCommands } from "./windowCommands.ts";

registerCommands(windowCommands);
applyAppearance();
leaveKeysToInputMethod();
listenForShortcuts(pages);
refuseStrayDrops();
reportPresence();
playCues();
followNarration();
void connect();

// xterm.js measures each face once, so they must be there before the first terminal opens.
const faces = ["normal", "italic"].map((style) => document.fonts.load(`${style} 1em ${BUNDLED_FONT}`, "a─"));
await Promise.allSettled([...faces, followLanguage()]);
render(<App />, document.getElementById("app") as HTMLElement);
