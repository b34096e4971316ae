import { longestWaiting } from "../../../domain/attention/notification.ts";
import { PaneId } from "../../../domain/session/session.ts";
import { commandHint } from "../../kit/Button.tsx";
import { Rolling } from "../../kit/Rolling.tsx";
import { useTooltip } from "../../kit/Tooltip.tsx";
import { countWords } from "../../kit/words.ts";
import { runCommand, type WindowCommands } from "../../state/commands.ts";
import { choosePane, focusTerminal } from "../../state/panes.ts";
import { cards, needsYouCount, shownSessionId, showSession } from "../../state/sessions.ts";
import { showToast } from "../../state/toasts.ts";
import { t } from "../../state/translate.ts";

export const attentionCommands: WindowCommands = {
  attend: {
    async run() {
      const card = longestWaiting(cards.value, shownSessionId.value);
      if (card === undefined) {
        showToast({ tone: "info", message: t("No session needs you.") });
        return;
      }
      showSession(card.id);
      focusTerminal();

      const waiting = card.paneSummaries?.find(({ state }) => state === card.status.state);
      if (waiting !== undefined) {
        await choosePane(card.id, PaneId.make(waiting.id));
      }
    },
  },
};

export function NeedsYouCount() {
  const count = needsYouCount.value;
  const tooltip = useTooltip(commandHint(t("Go to the longest waiting"), "attend"));
  return (
    <span role="status" class="needs-you-count">
      {count > 0 && (
        <button {...tooltip} type="button" onClick={() => runCommand("attend", {})}>
          <Rolling text={countWords(count, "1 needs you", "{count} need you")} />
        </button>
      )}
    </span>
  );
}
