import { X } from "lucide-preact";
import type { Block } from "../../../../domain/blocks/block.ts";
import { oneLine } from "../../../../domain/text/oneLine.ts";
import { useTooltip } from "../../../kit/Tooltip.tsx";
import type { Pane } from "../../../state/panes.ts";
import { type TrackMark, useTrackMarks } from "../history/useTrackMarks.ts";
import { describeResult } from "./describeResult.ts";
import { blocksOf } from "./PaneBlocks.ts";

const TOOLTIP_CHARACTERS = 80;

function Mark({ item: block, top }: TrackMark<Block>) {
  const label = `${oneLine(block.command, TOOLTIP_CHARACTERS)} · ${describeResult(block)}`;
  return (
    <div
      {...useTooltip({ label })}
      class="block-mark"
      data-block={block.id}
      data-outcome={block.outcome}
      style={{ top }}
    >
      {block.outcome === "failure" && <X size={12} strokeWidth={4} />}
    </div>
  );
}

/** A dash on the scrollbar for each block, and a cross for one that failed. */
export function BlockMarks({ pane }: { readonly pane: Pane }) {
  const marks = useTrackMarks(pane, blocksOf(pane).list.value, (block) => block.outcome === "failure");
  return (
    <>
      {marks.map((mark) => (
        <Mark key={mark.item.id} {...mark} />
      ))}
    </>
  );
}
