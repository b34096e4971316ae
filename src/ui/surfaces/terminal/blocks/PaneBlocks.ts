import { computed, effect, signal, untracked } from "@preact/signals";
import type { Block } from "../../../../domain/blocks/block.ts";
import { blockEpoch, blockSummaries } from "../../../state/blocks.ts";
import { callHost } from "../../../state/commands.ts";
import type { Pane } from "../../../state/panes.ts";
import { perPane } from "../history/perPane.ts";
import type { Scroller } from "../history/Scroller.ts";
import { scrollerOf } from "../history/scrollPane.ts";

/** The window's copy of one pane's blocks, and the one that was stepped to. */
class PaneBlocks {
  readonly list = signal<ReadonlyArray<Block>>([]);
  /** Several blocks can share the last screen, so the scroll position alone cannot say which is next. */
  readonly chosenId = signal<number | null>(null);
  private readonly pane: Pane;
  private readonly scroller: Scroller;
  private known = { epoch: 0, revision: 0 };
  private updates: Promise<void> = Promise.resolve();

  constructor(pane: Pane) {
    this.pane = pane;
    this.scroller = scrollerOf(pane);
    this.scroller.movedByHand.listen(() => {
      this.chosenId.value = null;
    });
  }

  /** Keeps up with the host while the pane is shown, and returns what stops that. */
  follow(): () => void {
    const revision = computed(() => blockSummaries.value.get(this.pane.id)?.revision);
    return effect(() => {
      void [revision.value, blockEpoch.value];
      if (this.pane.visible.value) {
        // It fails only without a connection, and the next one starts a new epoch.
        this.updates = this.updates.then(() => untracked(() => this.update())).catch(() => {});
      }
    });
  }

  /** The block whose output has this line. */
  ownerOf(line: number): Block | undefined {
    const block = this.list.value.findLast((candidate) => candidate.outputLine <= line);
    return block !== undefined && line < (block.endLine ?? Number.POSITIVE_INFINITY) ? block : undefined;
  }

  goTo(id: number): void {
    const block = this.list.peek().find((candidate) => candidate.id === id);
    if (block !== undefined) {
      this.scroller.movedByHand.emit();
      this.chosenId.value = id;
      void this.scroller.goTo({ line: block.line, offset: 0 });
    }
  }

  step(direction: 1 | -1): void {
    const block = this.neighbour(direction);
    if (block !== undefined) {
      this.goTo(block.id);
    } else if (direction > 0) {
      this.scroller.movedByHand.emit();
      this.scroller.goToBottom();
    }
  }

  private neighbour(direction: 1 | -1): Block | undefined {
    const list = this.list.peek();
    const chosen = list.findIndex((block) => block.id === this.chosenId.peek());
    if (chosen >= 0) {
      return list[chosen + direction];
    }
    if (this.scroller.isAtBottom) {
      return direction < 0 ? list.at(-1) : undefined;
    }

    const { line, offset } = this.scroller.top;
    return direction > 0
      ? list.find((block) => block.line > line)
      : list.findLast((block) => block.line < line + Math.sign(offset));
  }

  private async update(): Promise<void> {
    const epoch = blockEpoch.peek();
    const since = epoch === this.known.epoch ? this.known.revision : 0;
    const latest = blockSummaries.peek().get(this.pane.id)?.revision ?? 0;
    if (epoch === this.known.epoch && latest <= since) {
      return;
    }

    const { revision, ids, changed } = await callHost("block changes", { pane: this.pane.id, since });
    const byId = new Map([...this.list.peek(), ...changed].map((block) => [block.id, block]));
    this.known = { epoch, revision };
    this.list.value = ids.flatMap((id) => byId.get(id) ?? []);
  }
}

export const blocksOf = perPane((pane) => new PaneBlocks(pane));
