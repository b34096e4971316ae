import type * as Stream from "effect/Stream";
import type { Block, BlockNews, BlockSummary, FinishedCommand } from "../../src/domain/blocks/block.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import type { HostedPane } from "./HostedPane.ts";

/** A command's prompt, start and end often come this close together, and then make one piece of news. */
const GATHER_MILLISECONDS = 25;

/** More than this at once is a recording being played, and not commands. */
const MOST_FINISHED = 64;

/** A window that is further behind than this misses the oldest news. */
const UNREAD_NEWS = 1024;

function summarise({ id, blocks }: HostedPane): BlockSummary {
  return { pane: id, revision: blocks.revision, oldestLine: blocks.oldestLine };
}

/** Tells windows which panes' blocks have changed, and which commands have finished. */
export class BlockBulletin {
  private readonly news = new Emitter<BlockNews>();
  private readonly changed = new Set<HostedPane>();
  private finished: FinishedCommand[] = [];
  private timer: NodeJS.Timeout | undefined;

  note(pane: HostedPane, block: Block | undefined): void {
    this.changed.add(pane);
    if (block !== undefined && block.outcome !== "unknown" && this.finished.length < MOST_FINISHED) {
      this.finished.push({
        session: pane.session,
        pane: pane.id,
        exitCode: block.exitCode,
        failed: block.outcome === "failure",
        milliseconds: block.milliseconds ?? 0,
      });
    }
    this.timer ??= setTimeout(() => this.publish(), GATHER_MILLISECONDS).unref();
  }

  stream(panes: () => Iterable<HostedPane>): Stream.Stream<BlockNews> {
    const first = () => ({ isFirst: true, panes: Array.from(panes(), summarise), finished: [] });
    return this.news.stream(first, UNREAD_NEWS);
  }

  private publish(): void {
    const news = { isFirst: false, panes: Array.from(this.changed, summarise), finished: this.finished };
    this.timer = undefined;
    this.changed.clear();
    this.finished = [];
    this.news.emit(news);
  }
}
