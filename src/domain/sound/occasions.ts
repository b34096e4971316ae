/** Which cue, if any, an event earns. */
import type { FinishedCommand } from "../blocks/block.ts";
import type { CommandName } from "../commands/table.ts";
import type { Card } from "../session/session.ts";
import { needsYou } from "../status/status.ts";
import type { CueName } from "./cues.ts";

/** A quicker command was watched to its end. */
const LONG_COMMAND_MILLISECONDS = 1200;

/** Switching session or pane is not here: a click does that too, so the change itself is what sounds. */
const COMMAND_CUES: Partial<Readonly<Record<CommandName, CueName>>> = {
  new: "open",
  reopen: "open",
  close: "close",
  rename: "rename",
  move: "move",
  split: "split",
  "pane close": "closePane",
  "pane resize": "resize",
  "pane sizes": "resize",
  zoom: "zoom",
  broadcast: "broadcast",
  clear: "clear",
  sidebar: "chrome",
  zen: "chrome",
};

export function cueForAction(command: string): CueName | undefined {
  return COMMAND_CUES[command as CommandName];
}

export function cueForFinished(
  command: Pick<FinishedCommand, "failed" | "milliseconds">,
): CueName | undefined {
  if (command.milliseconds <= LONG_COMMAND_MILLISECONDS) {
    return undefined;
  }
  return command.failed ? "failure" : "success";
}

type CardNews = Pick<Card, "agent" | "status">;

/** `isWatched` means that a focused window shows the session. */
export function cueForCard(before: CardNews, after: CardNews, isWatched: boolean): CueName | undefined {
  const { state } = after.status;
  if (state === before.status.state || !needsYou(state) || (state === "done" && isWatched)) {
    return undefined;
  }
  if (after.agent !== null || state === "question") {
    return "chime";
  }
  // A shell's card changes with its command's end. On the same channel, the two make one sound.
  return state === "done" ? "success" : "failure";
}
