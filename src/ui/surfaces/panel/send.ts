import type { CommandInput } from "../../../domain/commands/table.ts";
import { callHost } from "../../state/commands.ts";
import { focusTerminal } from "../../state/panes.ts";
import { showToast } from "../../state/toasts.ts";
import { t } from "../../state/translate.ts";
import { showFailure } from "../terminal/showFailure.ts";

/** Gives whether it went. The keyboard goes with it, to the terminal. */
export async function sendFromPanel(input: CommandInput<"panel send">): Promise<boolean> {
  try {
    const { outcome } = await callHost("panel send", input);
    if (outcome === "queued") {
      showToast({ tone: "info", message: t("It will be sent when the agent's prompt is free.") });
    } else if (outcome === "heldBack") {
      const message = t("An agent wrote that, so it was typed and not run. Press Enter to run it.");
      showToast({ tone: "info", message });
    }
    focusTerminal();
    return true;
  } catch (failure) {
    showFailure(failure);
    return false;
  }
}
