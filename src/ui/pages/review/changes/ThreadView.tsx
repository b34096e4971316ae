import { Check, Pencil, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Comment, Thread } from "../../../../domain/review/thread.ts";
import { spelledOut } from "../../../../domain/review/view/pieces.ts";
import type { DraftRow, Place, ThreadRow } from "../../../../domain/review/view/rows.ts";
import { oneLine } from "../../../../domain/text/oneLine.ts";
import { Button } from "../../../kit/Button.tsx";
import { Markdown } from "../../../kit/Markdown.tsx";
import { agoWords } from "../../../kit/words.ts";
import { callHost, runCommand } from "../../../state/commands.ts";
import { t } from "../../../state/translate.ts";
import { draftOf, openDraft } from "../drafts.ts";
import { target } from "../target.ts";
import { WebLink } from "../WebLink.tsx";
import { Composer } from "./Composer.tsx";
import { focusDiff } from "./moves.ts";
import { beginReply, replySubject, setUnfolded, toggleResolved, unfolded } from "./threads.ts";

const QUOTED_LINES = 6;
const QUOTED_COLUMNS = 300;

/** `path` is named only where no file's heading is above. */
function placeWords({ side, line, endLine }: Place, path: string | null): string {
  const one = side === "old" ? "Removed line {line}" : "Line {line}";
  const several = side === "old" ? "Removed lines {line}–{endLine}" : "Lines {line}–{endLine}";
  const lines = t(endLine > line ? several : one, { line, endLine });
  return path === null ? lines : `${spelledOut(path)} · ${lines}`;
}

function Excerpt({ lines }: { readonly lines: ReadonlyArray<string> }) {
  const shown = lines
    .slice(-QUOTED_LINES)
    .map((line) => spelledOut(line.replace(/\r$/, "").slice(0, QUOTED_COLUMNS)));
  return lines.length === 0 ? null : <pre class="review-excerpt">{shown.join("\n")}</pre>;
}

function DeleteButton({ comment }: { readonly comment: Comment }) {
  const [isAsking, setAsking] = useState(false);
  const input = { comment: comment.id, ...target.value };
  function remove(): void {
    focusDiff();
    void runCommand("review delete", input);
  }

  return (
    <>
      {isAsking && (
        <Button
          label={t("Delete it for good")}
          tone="plain"
          command="review delete"
          input={input}
          onClick={remove}
        />
      )}
      <Button
        label={t("Delete this comment")}
        icon={Trash2}
        command="review delete"
        input={input}
        aria-pressed={isAsking}
        onClick={() => setAsking(!isAsking)}
      />
    </>
  );
}

function CommentView({ comment, thread }: { readonly comment: Comment; readonly thread: Thread }) {
  const { id, author, text, createdAt } = comment;
  const subject = `edit ${id}`;
  const draft = draftOf(subject);
  const name = { person: t("You"), agent: author.name, github: `@${author.name}` }[author.kind];

  return (
    <div class="review-comment">
      <div class="review-comment-head">
        <strong class="truncate">{spelledOut(name)}</strong>
        {author.kind === "agent" && <span class="review-tag">{t("agent")}</span>}
        <span class="review-quiet review-grow">{agoWords(createdAt)}</span>
        {thread.origin === "ember" && author.kind === "person" && (
          <Button
            label={t("Edit this comment")}
            icon={Pencil}
            command="review edit"
            input={{ comment: id }}
            onClick={() => openDraft(subject, text)}
          />
        )}
        {thread.origin === "ember" && <DeleteButton comment={comment} />}
      </div>
      {draft.text === undefined ? (
        <Markdown text={text} />
      ) : (
        <Composer
          draft={draft}
          label={t("Your comment")}
          verb={t("Save")}
          command="review edit"
          post={(edited) => callHost("review edit", { comment: id, text: edited, ...target.peek() })}
        />
      )}
    </div>
  );
}

function Foot({ thread }: { readonly thread: Thread }) {
  const reply = draftOf(replySubject(thread));
  const isOnGitHub = thread.origin === "github";
  const input = { thread: thread.id };

  if (reply.text !== undefined) {
    return (
      <Composer
        draft={reply}
        label={t("Your reply")}
        verb={isOnGitHub ? t("Reply on GitHub") : t("Reply")}
        command="review reply"
        post={(text) => callHost("review reply", { ...input, text, ...target.peek() })}
      />
    );
  }
  return (
    <div class="review-buttons review-thread-foot">
      <Button label={t("Reply")} command="review reply" input={input} onClick={() => beginReply(thread)} />
      <Button
        label={thread.isResolved ? t("Reopen") : isOnGitHub ? t("Resolve on GitHub") : t("Resolve")}
        command={thread.isResolved ? "review reopen" : "review resolve"}
        input={input}
        onClick={() => {
          focusDiff();
          void toggleResolved(thread);
        }}
      />
      {!thread.isResolved && (
        <Button
          label={thread.isSent ? t("Send again") : t("Send to the agent")}
          command="review send"
          input={{ threads: [thread.id] }}
        />
      )}
    </div>
  );
}

export function ThreadView({ row: { thread, place, path, isAdrift } }: { readonly row: ThreadRow }) {
  const { isResolved, isOutdated, isSent, comments } = thread;
  const isOpen =
    !isResolved || unfolded.value.has(thread.id) || draftOf(replySubject(thread)).text !== undefined;
  const where = placeWords(place, path === "" ? thread.path : null);

  return (
    <article class="review-thread" aria-label={t("Comments on {where}", { where })} data-open={isOpen}>
      <div class="review-thread-head">
        {isResolved && <Check size={14} data-tone="success" aria-hidden="true" />}
        <span class="truncate">{where}</span>
        {isResolved && <span class="review-tag">{t("Resolved")}</span>}
        {isOutdated && <span class="review-tag">{t("Outdated")}</span>}
        {isSent && !isResolved && <span class="review-tag">{t("Sent")}</span>}
        {thread.origin === "github" && <span class="review-tag">{t("GitHub")}</span>}
        <span class="review-grow truncate">{isOpen ? "" : spelledOut(oneLine(comments[0]?.text ?? ""))}</span>
        <WebLink url={thread.url} label={t("Open on GitHub")} />
        {isResolved && (
          <Button label={isOpen ? t("Hide") : t("Show")} onClick={() => setUnfolded(thread, !isOpen)} />
        )}
      </div>
      {isOpen && (
        <>
          {isAdrift && <Excerpt lines={thread.excerpt} />}
          {comments.map((comment) => (
            <CommentView key={comment.id} comment={comment} thread={thread} />
          ))}
          <Foot thread={thread} />
        </>
      )}
    </article>
  );
}

export function DraftView({ row: { draft, place, path, isAdrift } }: { readonly row: DraftRow }) {
  const { excerpt, ...lines } = draft;
  return (
    <div class="review-thread" data-open="true">
      <div class="review-thread-head">
        <span class="truncate">{placeWords(place, path === "" ? draft.path : null)}</span>
        <span class="review-tag">{t("Draft")}</span>
      </div>
      {isAdrift && <Excerpt lines={excerpt} />}
      <Composer
        draft={draftOf(draft)}
        label={t("Your comment")}
        verb={t("Comment")}
        command="review comment"
        post={(text) => callHost("review comment", { ...lines, text, ...target.peek() })}
      />
    </div>
  );
}
