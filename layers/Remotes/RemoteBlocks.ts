import * as Stream from "effect/Stream";
import type { BlockNews } from "../../src/domain/blocks/block.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import type { RemoteMachine } from "./RemoteMachine.ts";

const UNREAD_BLOCK_NEWS = 1024;
const NO_BLOCK_NEWS: BlockNews = { isFirst: false, panes: [], finished: [] };

/** News of the blocks on other machines, told as part of this host's own. */
export class RemoteBlocks {
  readonly #machines: () => ReadonlyArray<RemoteMachine>;
  readonly #news = new Emitter<BlockNews>();
  readonly #restarts = new Emitter<void>();

  constructor(machines: () => ReadonlyArray<RemoteMachine>) {
    this.#machines = machines;
  }

  /** A first piece of news replaces all that a reader knows, so each reader starts again. */
  tell(news: BlockNews): void {
    if (news.isFirst) {
      this.#restarts.emit();
    } else {
      this.#news.emit(news);
    }
  }

  addTo(own: Stream.Stream<BlockNews>): Stream.Stream<BlockNews> {
    const withTheirs = (news: BlockNews) => {
      const theirs = news.isFirst ? this.#machines().flatMap(({ blocks }) => [...blocks.values()]) : [];
      return { ...news, panes: [...news.panes, ...theirs] };
    };
    const later = Stream.drop(
      this.#news.stream(() => NO_BLOCK_NEWS, UNREAD_BLOCK_NEWS),
      1,
    );
    return Stream.switchMap(
      this.#restarts.stream(() => undefined),
      () => Stream.merge(Stream.map(own, withTheirs), later),
    );
  }
}
