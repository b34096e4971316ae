import { buildManifest } from "../../../domain/commands/buildManifest.ts";
import { joinLine, splitLine } from "../../../domain/commands/splitLine.ts";
import { commandTable } from "../../../domain/commands/table.ts";
import type { Control } from "../../../domain/loop/run/activity.ts";
import type { Launched } from "../../../domain/loop/view/commands.ts";
import { callHost } from "../../state/commands.ts";
import { openLoop } from "../../state/loops.ts";
import { showSession } from "../../state/sessions.ts";
import { t } from "../../state/translate.ts";
import { chosen, folder, launched } from "./state.ts";

/** What these print is all that they give, so their session is shown. */
const PRINTS: ReadonlyArray<Launched> = ["init", "reset", "dash"];

function currentFolder(): string {
  const current = folder.peek();
  if (current === null) {
    throw new Error(t("Start a session in your repository first."));
  }
  return current;
}

/** In a session, so that it outlives the window. */
export async function launch(command: Launched, input: Readonly<Record<string, unknown>>): Promise<void> {
  const where = currentFolder();
  const [described] = buildManifest(commandTable.filter(({ name }) => name === command));
  const words = described === undefined ? [] : splitLine(joinLine(described, input)).slice(1);
  const { id } = await callHost("loop launch", { folder: where, command, words });
  if (PRINTS.includes(command)) {
    showSession(id);
    return;
  }
  launched.value = { id, command, folder: where };
  chosen.value = null;
  openLoop(where);
}

export async function ask(action: Control): Promise<void> {
  await callHost("loop ask", { folder: currentFolder(), action });
}
