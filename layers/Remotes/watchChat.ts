import type * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Queue from "effect/Queue";
import * as Schema from "effect/Schema";
import * as Stream from "effect/Stream";
import { ChatNews } from "../../src/domain/chat/state.ts";
import { ownChatNews } from "../../src/domain/remote/receivedChat.ts";
import type { Connector } from "./Connector.ts";

/** A window that falls this far behind starts afresh. */
const MOST_UNREAD_NEWS = 1024;

const decodeNews = Schema.decodeUnknownSync(ChatNews);

/** A remote chat's news, until it closes. Each link starts it afresh, with everything. */
export function watchChat(connector: Connector, session: string): Stream.Stream<ChatNews> {
  const feed = Effect.fnUntraced(function* (queue: Queue.Queue<ChatNews, Cause.Done>) {
    for (let isOver = false; !isOver; ) {
      const link = yield* connector.untilLinked;
      const restart = yield* Queue.sliding<void>(1);
      const take = (news: unknown) => {
        if (!Queue.offerUnsafe(queue, ownChatNews(decodeNews(news), connector.source))) {
          Queue.offerUnsafe(restart, undefined);
        }
      };
      const watch = link
        .call({ kind: "chat", session }, take)
        .pipe(Effect.match({ onSuccess: () => true, onFailure: ({ _tag }) => _tag !== "LinkLost" }));
      isOver = yield* Effect.raceFirst(watch, Effect.as(Queue.take(restart), false));
      yield* isOver ? Effect.void : Effect.ignore(Queue.clear(queue));
    }
    yield* Queue.end(queue);
  });
  return Stream.callback((queue) => Effect.forkScoped(feed(queue)), { bufferSize: MOST_UNREAD_NEWS });
}
