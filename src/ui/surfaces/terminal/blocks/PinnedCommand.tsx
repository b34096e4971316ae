import { useComputed } from "@preact/signals";
import { Check, ChevronRight, Copy, X } from "lucide-preact";
import { Button } from "../../../kit/Button.tsx";
import type { Pane } from "../../../state/panes.ts";
import { t } from "../../../state/translate.ts";
import { rowHeight } from "../history/rowHeight.ts";
import { scrollerOf } from "../history/scrollPane.ts";
import { showFailure } from "../showFailure.ts";
import { copyOutput } from "./blockCommands.ts";
import { describeResult } from "./describeResult.ts";
import { blocksOf } from "./PaneBlocks.ts";

const ICONS = { running: ChevronRight, unknown: ChevronRight, success: Check, failure: X };

/** While scrolled into a command's output, the command stays on top. */
export function PinnedCommand({ pane }: { readonly pane: Pane }) {
  const scroller = scrollerOf(pane);
  const blocks = blocksOf(pane);
  const block = useComputed(() => {
    void scroller.drawn.value;
    return scroller.isAtBottom ? undefined : blocks.ownerOf(scroller.top.line);
  }).value;
  if (block === undefined) {
    return null;
  }

  return (
    <div
      class="pinned-command"
      data-outcome={block.outcome}
      style={{ "--row-height": `${rowHeight(pane.terminal)}px` }}
    >
      <Button
        class="pinned-command-text"
        label={t("Scroll to this command")}
        icon={ICONS[block.outcome]}
        command="block previous"
        onClick={() => blocks.goTo(block.id)}
      >
        <span class="truncate">{block.command || t("Command")}</span>
        <span class="pinned-command-result">{describeResult(block)}</span>
      </Button>
      <Button
        label={t("Copy its output")}
        icon={Copy}
        command="block copy"
        input={{ block: block.id }}
        onClick={() => copyOutput(pane, block.id).catch(showFailure)}
      />
    </div>
  );
}
