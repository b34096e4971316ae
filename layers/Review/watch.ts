/** All that review does unasked: a watched review's news, and the search for merged pull requests. */

import * as Clock from "effect/Clock";
import * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import * as FiberHandle from "effect/FiberHandle";
import * as Stream from "effect/Stream";
import { Checkpoints } from "../../services/Checkpoints.ts";
import { Workspaces } from "../../services/Workspaces.ts";
import type { Caller } from "../../src/domain/commands/caller.ts";
import { limits } from "../../src/domain/limits.ts";
import type { CheckoutReference } from "../../src/domain/review/fields.ts";
import type { ReviewNews, ReviewState } from "../../src/domain/review/state.ts";
import { MINUTE_MILLISECONDS } from "../../src/domain/time/durations.ts";
import { isRecent } from "../../src/domain/time/isRecent.ts";
import { baseName, type Workspace } from "../../src/domain/workspace/workspace.ts";
import { type Checkout, findCheckout } from "./Checkout.ts";
import { look } from "./look.ts";
import type { Asked, Memories } from "./Memory.ts";
import { askGitHub } from "./pull.ts";
import { listThreads } from "./threads.ts";
import { listenForWakes } from "./wakes.ts";

const NOBODY: Caller = { rights: "person", via: "window", session: null, cwd: null };

const WHILE_CHECKS_RUN = 20_000;
const LONGEST_BACK_OFF = 60 * MINUTE_MILLISECONDS;

/** After a rate limit nothing asks GitHub unasked, and for twice as long each time in a row. */
export class BackOff {
  #pause = 0;
  #askedAt = 0;

  allows(now: number): boolean {
    return !isRecent(this.#askedAt, now, this.#pause);
  }

  take({ problem, checkedAt }: Asked): void {
    const doubled = Math.max(this.#pause, limits.pullPollMinutes * MINUTE_MILLISECONDS) * 2;
    this.#pause = problem?.kind === "rate-limit" ? Math.min(doubled, LONGEST_BACK_OFF) : 0;
    this.#askedAt = checkedAt ?? 0;
  }
}

export const readState = Effect.fnUntraced(function* (checkout: Checkout) {
  const { repository, workspace, memory } = checkout;
  const checkpoints = yield* Checkpoints;
  const { revision, branch, head, base, uncommitted, heldBack, remote, isPublished, unpushedCommits } =
    yield* look(checkout);
  const threads = yield* listThreads(checkout);
  const asked = memory.asked?.branch === branch ? memory.asked : undefined;
  return {
    root: repository.root,
    workspace: workspace ? { id: workspace.id, name: workspace.name } : null,
    branch,
    head,
    base: base && baseName(base),
    revision,
    uncommittedFiles: uncommitted.length,
    heldBack,
    remote,
    isPublished,
    unpushedCommits,
    checkpoints: yield* checkpoints.list(repository),
    checkpointNotice: checkpoints.notice(repository),
    threads,
    pull: asked?.pull ?? null,
    github: { checkedAt: asked?.checkedAt ?? null, problem: asked?.problem ?? null },
  } satisfies ReviewState;
});

/** When GitHub is next worth asking. */
function dueAt({ pull, github, head, unpushedCommits }: ReviewState): number {
  const isRunning = pull?.checks.some(({ status }) => status === "running" || status === "queued");
  const wasJustPushed = pull?.state === "open" && pull.head !== head && unpushedCommits === 0;
  const pause =
    github.problem === null && (isRunning || wasJustPushed) ? WHILE_CHECKS_RUN : MINUTE_MILLISECONDS;
  return github.checkedAt === null ? 0 : github.checkedAt + pause;
}

export const watchReview = Effect.fnUntraced(function* (
  memories: Memories,
  backOff: BackOff,
  reference: CheckoutReference,
) {
  const untilWoken = yield* listenForWakes(memories);
  const asking = yield* FiberHandle.make();
  let checkout: Checkout | undefined;
  /** This look also catches what sends no event, as on a network drive. */
  let nextLookIn = MINUTE_MILLISECONDS;

  const ask = (about: Checkout) =>
    askGitHub(about).pipe(
      Effect.map((asked) => backOff.take(asked)),
      Effect.andThen(Effect.sync(() => memories.changed.emit())),
      Effect.ignore,
    );

  const read = Effect.gen(function* () {
    checkout = undefined;
    nextLookIn = MINUTE_MILLISECONDS;
    checkout = yield* findCheckout(memories, reference, NOBODY);
    const state = yield* readState(checkout);
    const now = yield* Clock.currentTimeMillis;
    const dueIn = checkout.memory.asked?.hasThreads ? dueAt(state) - now : 0;
    // Anything later means that the clock has been set back.
    if (dueIn > 0 && dueIn <= MINUTE_MILLISECONDS) {
      nextLookIn = dueIn;
    } else if (backOff.allows(now)) {
      yield* FiberHandle.run(asking, ask(checkout), { onlyIfMissing: true });
    }
    return { kind: "ready", state } satisfies ReviewNews;
  }).pipe(
    Effect.catch(({ _tag, message }) =>
      Effect.succeed<ReviewNews>({ kind: _tag === "NothingToReview" ? "nothing" : "failed", message }),
    ),
  );

  let spent: number | undefined;
  const next = Effect.gen(function* () {
    yield* spent === undefined ? Effect.void : untilWoken(checkout, spent, nextLookIn);
    const began = performance.now();
    const news = yield* read;
    spent = performance.now() - began;
    return news;
  });
  return Stream.changesWith(
    Stream.fromEffectRepeat(next),
    (one, other) => JSON.stringify(one) === JSON.stringify(other),
  );
}, Stream.unwrap);

function isUnfinished({ status, archivedAt, busy, pullRequest }: Workspace): boolean {
  const isLive = archivedAt === null && busy === null;
  return isLive && status !== "done" && status !== "canceled" && pullRequest?.state !== "merged";
}

/** An agent may have opened the pull request with its own `gh`, so any pushed branch is asked about. */
export function askAboutWorkspaces(memories: Memories, backOff: BackOff) {
  const askAbout = Effect.fnUntraced(function* (workspace: Workspace) {
    const checkout = yield* findCheckout(memories, { workspace: workspace.id }, NOBODY);
    const pushed = yield* checkout.text(["for-each-ref", `refs/remotes/*/${workspace.branch}`]);
    if ((workspace.pullRequest !== null || pushed !== "") && backOff.allows(yield* Clock.currentTimeMillis)) {
      backOff.take(yield* askGitHub(checkout, { withThreads: false }));
    }
  });

  return Effect.flatMap(
    Workspaces.use(({ list }) => list),
    (all) =>
      Effect.forEach(all.filter(isUnfinished), (workspace) => Effect.ignore(askAbout(workspace)), {
        discard: true,
      }),
  );
}

export function noticeMerges(memories: Memories, backOff: BackOff) {
  const pause = Effect.sleep(Duration.minutes(limits.pullPollMinutes));
  const rounds = Effect.forever(Effect.andThen(askAboutWorkspaces(memories, backOff), pause));
  return Effect.delay(rounds, "15 seconds");
}
