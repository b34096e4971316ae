/** A chat's files: what a turn did to them, the way back, a branch's own copy, and the names for `@`. */

import * as Effect from "effect/Effect";
import * as FileSystem from "effect/FileSystem";
import * as Path from "effect/Path";
import fuzzysort from "fuzzysort";
import { Chat } from "../../../services/Chat.ts";
import { Checkpoints } from "../../../services/Checkpoints.ts";
import { Git } from "../../../services/Git.ts";
import type { Jobs } from "../../../services/Jobs.ts";
import type { Review } from "../../../services/Review.ts";
import type { Session, Sessions } from "../../../services/Sessions.ts";
import type { Windows } from "../../../services/Windows.ts";
import { Workspaces } from "../../../services/Workspaces.ts";
import type { EndEntry } from "../../domain/chat/entry.ts";
import { restoredMessage } from "../../domain/chat/wording.ts";
import { failed } from "../../domain/commands/CommandError.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import { limits } from "../../domain/limits.ts";
import { counted } from "../../domain/text/counted.ts";
import type { Handlers } from "../handlers.ts";
import { pathExists } from "../pathExists.ts";
import { openReview } from "../review/open.ts";
import { showToCaller } from "../startSession.ts";
import { resolveChat } from "./turns.ts";

const SUGGESTED_FILES = 30;
const QUERY_CHARACTERS = 200;

/** Outside a repository there are no ignore rules, so the walk is bounded and skips these. */
const WALKED_PATHS = 2000;
const UNWALKED = /^(?:\.|node_modules$)/;

const checkpointOf = Effect.fnUntraced(function* (session: Session, end: EndEntry, caller: Caller) {
  if (end.checkpoint === null) {
    return yield* failed(
      `Turn ${end.turn} has no checkpoint: only a turn in a git repository gets one. See \`ember checkpoint list\`.`,
    );
  }
  const review = yield* openReview({ session: session.id }, caller);
  return { review, checkpoint: yield* (yield* Checkpoints).find(review.repository, end.checkpoint) };
});

/** Gives the folder in it that answers to the chat's own. */
const workspaceAfter = Effect.fnUntraced(function* (
  session: Session,
  end: EndEntry,
  name: string,
  caller: Caller,
) {
  const { review, checkpoint } = yield* checkpointOf(session, end, caller);
  if (checkpoint.endCommit === null) {
    return yield* failed(`The files were not saved at the end of turn ${end.turn}. Choose another turn.`);
  }

  const { repository } = review;
  const git = yield* Git;
  const head = yield* git.run(repository, ["rev-parse", "--quiet", "--verify", `${checkpoint.commit}^`]);
  if (head.code !== 0) {
    return yield* failed(
      "The repository had no commit then, and a workspace needs one. Leave out --workspace.",
    );
  }
  const workspace = yield* (yield* Workspaces).create({
    folder: repository.root,
    name,
    source: { kind: "files", head: head.stdout.trim(), files: checkpoint.endCommit },
    caller,
  });

  const path = yield* Path.Path;
  const fileSystem = yield* FileSystem.FileSystem;
  const cwd = yield* Effect.orElseSucceed(fileSystem.realPath(session.card().cwd), () => repository.root);
  const folder = path.join(workspace.path, path.relative(repository.root, cwd));
  return (yield* pathExists(folder)) ? folder : workspace.path;
});

/** The nearest first. A file fails to be read as a folder, which is as quick as asking what it is. */
const walk = Effect.fnUntraced(function* (root: string) {
  const fileSystem = yield* FileSystem.FileSystem;
  const paths = [""];
  const folders = new Set([""]);
  for (let index = 0; index < paths.length; index++) {
    const path = paths[index] ?? "";
    const names = yield* Effect.orElseSucceed(fileSystem.readDirectory(`${root}/${path}`), () => undefined);
    if (names !== undefined) {
      const walked = names.filter((name) => !UNWALKED.test(name)).slice(0, WALKED_PATHS - paths.length);
      paths.push(...walked.map((name) => (path === "" ? name : `${path}/${name}`)));
      folders.add(path);
    }
  }
  return paths.filter((path) => !folders.has(path));
});

const filesIn = Effect.fnUntraced(function* (folder: string) {
  const git = yield* Git;
  const repository = yield* git.find(folder);
  if (repository === undefined) {
    return yield* walk(folder);
  }
  const words = [
    "-C",
    folder,
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
    "--deduplicate",
  ];
  return (yield* git.run(repository, words)).stdout.split("\0").slice(0, -1).slice(0, limits.treeFiles);
});

type Needs =
  | Chat
  | Checkpoints
  | FileSystem.FileSystem
  | Git
  | Jobs
  | Path.Path
  | Review
  | Sessions
  | Windows
  | Workspaces;

export const chatFileHandlers: Handlers<Needs> = {
  "chat diff": Effect.fnUntraced(function* (input, caller) {
    const { session, chat } = yield* resolveChat(input.session, caller);
    const { review, checkpoint } = yield* checkpointOf(session, yield* chat.endOf(input.turn), caller);
    return yield* review.changes({ source: "turn", at: checkpoint.id });
  }),

  "chat restore": Effect.fnUntraced(function* (input, caller) {
    const { session, chat } = yield* resolveChat(input.session, caller);
    const end = yield* chat.endOf(input.turn);
    const { review, checkpoint } = yield* checkpointOf(session, end, caller);
    if (chat.state().phase === "working" || chat.state().phase === "stopping") {
      return yield* failed("The agent is at work in those files. Stop its turn, or wait for the end.");
    }

    const restored = yield* (yield* Checkpoints).restore(review.repository, checkpoint.id, []);
    if (restored.files.length > 0) {
      chat.tell(
        `Put ${counted(restored.files.length, "file")} back as before turn ${end.turn}. Checkpoint ${restored.undo.id} undoes this.`,
        restoredMessage(checkpoint.label, restored.files),
      );
    }
    return restored;
  }, Effect.uninterruptible),

  "chat branch": Effect.fnUntraced(function* ({ session: reference, turn, name, workspace }, caller) {
    const { session, chat } = yield* resolveChat(reference, caller);
    const end = yield* chat.endOf(turn);
    const folder =
      workspace === undefined ? undefined : yield* workspaceAfter(session, end, workspace, caller);
    const { id } = yield* (yield* Chat).branch(session.id, { end, folder, name, caller });
    yield* showToCaller(id, caller);
    return { id };
  }),

  "chat files": Effect.fnUntraced(function* (input, caller) {
    const { session } = yield* resolveChat(input.session, caller);
    const paths = yield* filesIn(session.card().cwd);
    const query = input.query.trim().slice(0, QUERY_CHARACTERS).replaceAll("\\", "/");
    if (query === "") {
      const depth = (path: string) => path.split("/").length;
      return paths.sort((left, right) => depth(left) - depth(right)).slice(0, SUGGESTED_FILES);
    }
    const found = fuzzysort.go(query, paths, { limit: SUGGESTED_FILES }).map(({ target }) => target);
    // It would keep every path that it has seen.
    fuzzysort.cleanup();
    return found;
  }),
};
