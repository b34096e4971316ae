import { ArrowDownToLine } from "lucide-preact";
import { Button } from "../../../kit/Button.tsx";
import { useLasting } from "../../../kit/useLasting.ts";
import type { Pane } from "../../../state/panes.ts";
import { t } from "../../../state/translate.ts";
import { scrollerOf } from "./scrollPane.ts";

/** Most pages come sooner, and are not worth a word. */
const LOADING_DELAY_MS = 300;

/** The way back from far up in the history, which also says when a page is slow to come. */
export function HistoryNotice({ pane }: { readonly pane: Pane }) {
  const scroller = scrollerOf(pane);
  const isSlow = useLasting(scroller.isWaiting.value, LOADING_DELAY_MS);

  return (
    (scroller.isInHistory.value || isSlow) && (
      <Button
        class="history-notice"
        label={t("Scroll to the latest output")}
        icon={ArrowDownToLine}
        tone="plain"
        command="scroll bottom"
        onClick={() => scroller.goToBottom()}
      >
        {isSlow ? t("Loading history…") : t("Latest output")}
      </Button>
    )
  );
}
