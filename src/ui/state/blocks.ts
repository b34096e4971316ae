import { signal } from "@preact/signals";
import type { BlockNews, BlockSummary, FinishedCommand } from "../../domain/blocks/block.ts";
import type { PaneId } from "../../domain/session/session.ts";

/**
 * The shell command that finished last, in any session, shown or not. Each one is a new object, so an
 * effect runs once for each. Those that finished before this window connected never come here.
 */
export const finishedCommand = signal<FinishedCommand | null>(null);

export const blockSummaries = signal<ReadonlyMap<PaneId, BlockSummary>>(new Map());

/** Grows with each connection. The host may be another one by then, whose revisions start again. */
export const blockEpoch = signal(0);

export function receiveBlockNews({ isFirst, panes, finished }: BlockNews): void {
  const known = isFirst ? [] : blockSummaries.peek();
  blockSummaries.value = new Map([...known, ...panes.map((summary) => [summary.pane, summary] as const)]);
  if (isFirst) {
    blockEpoch.value++;
  }

  // Outside the caller's batch, in which effects would see only the last.
  queueMicrotask(() => {
    for (const command of finished) {
      finishedCommand.value = command;
    }
  });
}
