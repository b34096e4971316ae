import * as Effect from "effect/Effect";
import type { Chat } from "../../../services/Chat.ts";
import { Checkpoints } from "../../../services/Checkpoints.ts";
import type { Review } from "../../../services/Review.ts";
import type { Sessions } from "../../../services/Sessions.ts";
import { changedAgainMessage } from "../../domain/chat/wording.ts";
import type { Restored } from "../../domain/checkpoint/checkpoint.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import { counted } from "../../domain/text/counted.ts";
import { resolveChat } from "../chat/turns.ts";
import type { Handlers } from "../handlers.ts";
import { onReview } from "./open.ts";

/** `./src/` is `src`, and `.` is everything. */
function asGitPath(typed: string): string {
  return typed.replace(/^\.(?:\/+|$)|(?<!\/)\/+$/g, "");
}

/** This is how `chat restore` is undone, so the chat that is named must not go on believing in that. */
function tellChat(session: string | undefined, { restored, files }: Restored, caller: Caller) {
  if (session === undefined || files.length === 0) {
    return Effect.void;
  }
  const notice = `Put ${counted(files.length, "file")} back as in checkpoint ${restored.id}.`;
  return Effect.ignore(
    Effect.map(resolveChat(session, caller), ({ chat }) => chat.tell(notice, changedAgainMessage(files))),
  );
}

export const changeHandlers: Handlers<Chat | Checkpoints | Review | Sessions> = {
  "checkpoint list": onReview(({ repository }) => Checkpoints.use(({ list }) => list(repository))),
  "checkpoint create": onReview(({ repository }, { label = "" }) =>
    Checkpoints.use(({ create }) => create(repository, label)),
  ),
  "checkpoint restore": onReview(({ repository }, { checkpoint, path = [], session }, caller) =>
    Checkpoints.use(({ restore }) => restore(repository, checkpoint, path.map(asGitPath))).pipe(
      Effect.tap((restored) => tellChat(session, restored, caller)),
    ),
  ),

  "review status": onReview((review) => Effect.andThen(review.refresh, review.state)),
  "review files": onReview((review) => review.files),
  "review file": onReview((review, { path }) => review.file(path)),
  "review blob": onReview((review, { blob }) => review.blob(blob)),
  "review changes": onReview((review, choice) => review.changes(choice)),
  "review hunks": onReview((review, request) => review.hunks(request)),
  "review diff": onReview((review, choice) => review.patch(choice, choice.path)),
  "review commits": onReview((review) => review.commits),
  "review discard": onReview((review, { path }) => review.discard(path)),
  "review undo": onReview(({ repository }, { checkpoint }) =>
    Checkpoints.use(({ undoDiscard }) =>
      Effect.map(undoDiscard(repository, checkpoint), ({ files }) => ({ paths: files })),
    ),
  ),
};
