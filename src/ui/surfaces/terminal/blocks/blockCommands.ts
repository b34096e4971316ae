import { callHost, type WindowCommands } from "../../../state/commands.ts";
import { desktop } from "../../../state/desktop.ts";
import type { Pane } from "../../../state/panes.ts";
import { showToast } from "../../../state/toasts.ts";
import { t } from "../../../state/translate.ts";
import { shownPane, takesScrollKey } from "../history/scrollCommands.ts";
import { blocksOf } from "./PaneBlocks.ts";

function describeCopy(text: string, complete: boolean): string {
  const count = text.split("\n").length;
  const copied =
    count === 1 ? t("Copied 1 line of output.") : t("Copied {count} lines of output.", { count });
  return complete ? copied : `${copied} ${t("The rest was cleared, or is no longer kept.")}`;
}

/** From the host, so that it is whole however little of it this window has seen. */
export async function copyOutput(pane: Pane, block: number | undefined): Promise<void> {
  const target = { session: pane.session, pane: pane.id, ...(block === undefined ? {} : { block }) };
  const { text, complete } = await callHost("block output", target);
  if (text === "") {
    showToast({ tone: "info", message: t("That command printed nothing, so the clipboard is as it was.") });
    return;
  }
  await desktop.writeClipboard(text);
  showToast({ tone: "info", message: describeCopy(text, complete) });
}

export const blockCommands: WindowCommands = {
  "block previous": { run: () => blocksOf(shownPane()).step(-1), takesKey: takesScrollKey },
  "block next": { run: () => blocksOf(shownPane()).step(1), takesKey: takesScrollKey },
  "block copy": { run: ({ block }) => copyOutput(shownPane(), block) },
};
