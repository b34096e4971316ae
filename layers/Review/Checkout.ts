import { existsSync } from "node:fs";
import * as Effect from "effect/Effect";
import { Git, type GitFailed, type GitOptions, type Repository } from "../../services/Git.ts";
import { NothingToReview, ReviewFailed } from "../../services/Review.ts";
import { Sessions } from "../../services/Sessions.ts";
import { Workspaces } from "../../services/Workspaces.ts";
import type { Caller } from "../../src/domain/commands/caller.ts";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import type { CheckoutReference } from "../../src/domain/review/fields.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import type { Workspace } from "../../src/domain/workspace/workspace.ts";
import type { Memories, Memory } from "./Memory.ts";

/** A working tree, as one call sees it. */
export interface Checkout {
  readonly repository: Repository;
  readonly workspace: Workspace | undefined;
  /** The caller's, for `gh` and for a push. */
  readonly environment: Environment | undefined;
  readonly memory: Memory;
  text(words: ReadonlyArray<string>, options?: GitOptions): Effect.Effect<string, GitFailed>;
  /** Undefined where git exits with an error. */
  ask(words: ReadonlyArray<string>, options?: GitOptions): Effect.Effect<string | undefined, GitFailed>;
}

/** No ref here follows a fork, so its pull request says what has been pushed. As words for git. */
export function pushedToFork({ workspace, memory }: Checkout): ReadonlyArray<string> {
  return workspace?.fork && memory.asked?.pull ? [memory.asked.pull.head] : [];
}

export function refusal(message: string): ReviewFailed {
  return new ReviewFailed({ message });
}

const folderOf = Effect.fnUntraced(
  function* ({ workspace, session }: CheckoutReference, caller: Caller) {
    if (workspace !== undefined) {
      const { name, path, archivedAt, isMissing } = yield* (yield* Workspaces).resolve(workspace, caller);
      const message = `${name} is archived. Bring it back with \`ember workspace restore\`.`;
      if (archivedAt !== null || isMissing) {
        return yield* new NothingToReview({
          message: isMissing ? `The folder of ${name} is gone. Archive it.` : message,
        });
      }
      return path;
    }
    // Some CLIs start a tool server in a folder of their own choosing.
    if (session === undefined && caller.cwd !== null && (caller.via !== "mcp" || caller.session === null)) {
      return caller.cwd;
    }
    const { cwd, remote } = (yield* (yield* Sessions).resolve(session, caller)).card();
    if (remote !== undefined) {
      const message = `That session's files are on ${remote.machine}. Run \`ember review diff\` in a shell there.`;
      return yield* new NothingToReview({ message });
    }
    return cwd;
  },
  Effect.mapError(({ message }) => new NothingToReview({ message })),
);

export const findCheckout = Effect.fnUntraced(function* (
  memories: Memories,
  reference: CheckoutReference,
  caller: Caller,
) {
  const git = yield* Git;
  const folder = yield* folderOf(reference, caller);
  const repository = yield* git.find(folder);
  if (repository === undefined) {
    const message = existsSync(folder)
      ? `${oneLine(folder, 200)} is in no git repository. Go to one, or name a workspace.`
      : `The folder ${oneLine(folder, 200)} does not exist. Create it, or name another.`;
    return yield* new NothingToReview({ message });
  }

  const holding = yield* (yield* Workspaces).holding(repository.root);
  const checkout: Checkout = {
    repository,
    // A submodule of a workspace is a working tree of its own.
    workspace: holding?.project === repository.main ? holding : undefined,
    environment: caller.via === "cli" && caller.rights === "person" ? caller.environment : undefined,
    memory: memories.of(repository.root),
    text: (words, options) => git.text(repository, words, options),
    ask: (words, options) =>
      Effect.map(git.run(repository, words, options), ({ code, stdout }) =>
        code === 0 ? stdout.replace(/\n$/, "") : undefined,
      ),
  };
  return checkout;
});
