import { randomBytes } from "node:crypto";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import type { NewThread } from "../../services/Review.ts";
import { describeBytes, limits } from "../../src/domain/limits.ts";
import { REPLY_MUTATION, resolveMutation } from "../../src/domain/review/github/threads.ts";
import type { ThreadRecord } from "../../src/domain/review/record.ts";
import type { Author, Comment, Thread } from "../../src/domain/review/thread.ts";
import { counted } from "../../src/domain/text/counted.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { type Checkout, refusal } from "./Checkout.ts";
import { pathInside } from "./files.ts";
import { look } from "./look.ts";
import { placeInFiles, readLines } from "./places.ts";
import { askGitHub, mutate } from "./pull.ts";
import { allRecords, lastSent, markSent, markUnsent, saveRecord } from "./threadStore.ts";

const EXCERPT_COLUMNS = 1000;
const OWN_ID = /^t[0-9a-f]{8}$/;

function newId(letter: string): string {
  return letter + randomBytes(4).toString("hex");
}

const toThreads = Effect.fnUntraced(function* (checkout: Checkout, records: ReadonlyArray<ThreadRecord>) {
  const placeOf = yield* placeInFiles(checkout, records);
  const sent = yield* lastSent(records);
  return records.map((record): Thread => {
    const { id, origin, side, excerpt, isResolved, url, comments } = record;
    const place = placeOf(record);
    const { line, endLine } = side === "old" ? record : place;
    const known = comments.findIndex((comment) => comment.id === sent.get(id));
    const isSent = known >= 0 && comments.slice(known + 1).every(({ author }) => author.kind === "agent");
    // A comment on removed lines is outdated once they are back.
    const isOutdated = side === "old" ? (record.isOutdated ?? place.isExact) : !place.isExact;
    return {
      id,
      origin,
      path: place.path,
      side,
      line,
      endLine,
      excerpt,
      isOutdated,
      isResolved,
      isSent,
      url,
      comments,
    };
  });
});

export const listThreads = Effect.fnUntraced(function* (checkout: Checkout) {
  const threads = yield* toThreads(checkout, yield* allRecords(checkout));
  return threads.sort((one, other) => one.path.localeCompare(other.path) || one.line - other.line);
});

const findRecord = Effect.fnUntraced(function* (checkout: Checkout, typed: string) {
  const id = typed.trim();
  if (!checkout.memory.asked?.hasThreads && !OWN_ID.test(id)) {
    yield* askGitHub(checkout);
  }
  const record = (yield* allRecords(checkout)).find((candidate) => candidate.id === id);
  return (
    record ?? (yield* refusal(`There is no thread "${oneLine(id, 40)}" here. See \`ember review comments\`.`))
  );
});

export const findThread = Effect.fnUntraced(function* (checkout: Checkout, id: string) {
  const [thread] = yield* toThreads(checkout, [yield* findRecord(checkout, id)]);
  return thread as Thread;
});

function checkText(typed: string) {
  const text = typed.replaceAll("\r\n", "\n").trim();
  if (text.length > limits.commentCharacters) {
    return Effect.fail(refusal(`A comment may have ${limits.commentCharacters} characters. Shorten it.`));
  }
  return text === "" ? Effect.fail(refusal("The comment is empty. Write something.")) : Effect.succeed(text);
}

const newComment = Effect.fnUntraced(function* (text: string, author: Author) {
  const createdAt = yield* Clock.currentTimeMillis;
  return { id: newId("c"), author, text: yield* checkText(text), createdAt } satisfies Comment;
});

export const addThread = Effect.fnUntraced(function* (
  checkout: Checkout,
  request: NewThread,
  author: Author,
) {
  const comment = yield* newComment(request.text, author);
  const path = yield* pathInside(checkout.repository, request.path);
  const { side = "new", line, endLine = line } = request;
  const { tree, start } = yield* look(checkout);
  const version = yield* readLines(checkout, request.blob ?? `${side === "old" ? start : tree}:${path}`);
  if (version === undefined || path === "") {
    return yield* refusal(
      `${oneLine(request.path, 200)} is no text file of up to ${describeBytes(limits.reviewFileBytes)} under review. Give a path from the top of the repository.`,
    );
  }
  if (endLine < line || endLine > version.lines.length) {
    return yield* refusal(
      `${oneLine(path, 200)} has ${counted(version.lines.length, "line")}. Choose among them, in order.`,
    );
  }
  if (
    (yield* allRecords(checkout)).filter(({ origin }) => origin === "ember").length >= limits.reviewThreads
  ) {
    return yield* refusal(
      `This review has ${limits.reviewThreads} threads, which is the limit. Delete some.`,
    );
  }

  const lines = version.lines.slice(line - 1, endLine).slice(0, limits.commentExcerptLines);
  const record: ThreadRecord = {
    id: newId("t"),
    origin: "ember",
    path,
    side,
    line,
    endLine,
    excerpt: lines.map((text) => text.slice(0, EXCERPT_COLUMNS)),
    version: version.id,
    tree,
    isResolved: false,
    url: null,
    comments: [comment],
  };
  // The old side of a line that is still there is just that line.
  const isKept = side === "old" && (yield* placeInFiles(checkout, [record]))(record).isExact;
  yield* saveRecord(checkout, isKept ? { ...record, side: "new" } : record);
  return yield* findThread(checkout, record.id);
});

export const reply = Effect.fnUntraced(function* (
  checkout: Checkout,
  id: string,
  text: string,
  author: Author,
) {
  const comment = yield* newComment(text, author);
  const record = yield* findRecord(checkout, id);
  if (record.comments.length >= limits.threadComments) {
    return yield* refusal(
      `That thread has ${limits.threadComments} comments, which is the limit. Start another.`,
    );
  }

  yield* record.origin === "github"
    ? mutate(checkout, REPLY_MUTATION, { thread: record.id, body: comment.text })
    : saveRecord(checkout, { ...record, comments: [...record.comments, comment] });
  const thread = yield* findThread(checkout, id);
  // GitHub gives an agent's reply the user's name, which would make it look like news for the agent.
  if (author.kind === "agent" && record.origin === "github") {
    yield* markSent([thread]);
    return { ...thread, isSent: true };
  }
  return thread;
});

export const setResolved = Effect.fnUntraced(function* (checkout: Checkout, id: string, isResolved: boolean) {
  const record = yield* findRecord(checkout, id);
  yield* record.origin === "github"
    ? mutate(checkout, resolveMutation(isResolved), { thread: record.id })
    : saveRecord(checkout, { ...record, isResolved });
  yield* isResolved ? Effect.void : markUnsent(record.id);
  return yield* findThread(checkout, id);
});

const findHolder = Effect.fnUntraced(function* (checkout: Checkout, id: string) {
  const holds = (record: ThreadRecord) =>
    record.id === id || record.comments.some((comment) => comment.id === id);
  const record = (yield* allRecords(checkout)).find(holds);
  if (record === undefined) {
    return yield* refusal(
      `There is no comment "${oneLine(id, 40)}" here. See \`ember review comments --json\`.`,
    );
  }
  return record.origin === "ember" ? record : yield* refusal("That comment is on GitHub. Change it there.");
});

export const editComment = Effect.fnUntraced(function* (checkout: Checkout, id: string, typed: string) {
  const text = yield* checkText(typed);
  const record = yield* findHolder(checkout, id);
  const edited = record.comments.find((comment) => comment.id === id || record.id === id);
  if (edited?.author.kind !== "person") {
    return yield* refusal("An agent wrote that comment. Reply to it, or delete it.");
  }
  const comments = record.comments.map((comment) => (comment === edited ? { ...comment, text } : comment));
  yield* saveRecord(checkout, { ...record, comments });
  yield* markUnsent(record.id);
  return yield* findThread(checkout, record.id);
});

export const deleteComment = Effect.fnUntraced(function* (checkout: Checkout, id: string) {
  const record = yield* findHolder(checkout, id);
  const comments = record.id === id ? [] : record.comments.filter((comment) => comment.id !== id);
  yield* saveRecord(checkout, { ...record, comments });
});
