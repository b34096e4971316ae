import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Stream from "effect/Stream";
import type { Checkpoints } from "../../services/Checkpoints.ts";
import type { Git } from "../../services/Git.ts";
import type { GitHub } from "../../services/GitHub.ts";
import { type OpenReview, Review } from "../../services/Review.ts";
import type { Sessions } from "../../services/Sessions.ts";
import type { Store } from "../../services/Store.ts";
import type { Workspaces } from "../../services/Workspaces.ts";
import { type Checkout, findCheckout } from "./Checkout.ts";
import { prepareCommit, runCommit } from "./commit.ts";
import { discard, listCommits, readHunks, readPatch, summarise } from "./diffs.ts";
import { listFiles, readWorkingFile, requireBlob } from "./files.ts";
import { Memories } from "./Memory.ts";
import { askGitHub, requirePull } from "./pull.ts";
import { createPull, draftMaterial, editPull, merge, planMerge, readLog } from "./pullActions.ts";
import { preparePush, runPush } from "./push.ts";
import { promptsOf } from "./settings.ts";
import { markSent } from "./threadStore.ts";
import { addThread, deleteComment, editComment, findThread, reply, setResolved } from "./threads.ts";
import { askAboutWorkspaces, BackOff, noticeMerges, readState, watchReview } from "./watch.ts";

type Needs = Checkpoints | Git | GitHub | Sessions | Store | Workspaces;

export const ReviewLive: Layer.Layer<Review, never, Needs> = Layer.effect(
  Review,
  Effect.gen(function* () {
    const services = yield* Effect.context<Needs>();
    const memories = new Memories();
    const backOff = new BackOff();
    yield* Effect.forkScoped(noticeMerges(memories, backOff));

    const read = <Value, Failure>(work: Effect.Effect<Value, Failure, Needs>) =>
      Effect.provideContext(work, services);
    const change: typeof read = (work) =>
      Effect.ensuring(
        read(work),
        Effect.sync(() => memories.changed.emit()),
      );

    function open(checkout: Checkout): OpenReview {
      const comment: typeof read = (work) => checkout.memory.commenting.withPermit(change(work));
      return {
        repository: checkout.repository,
        prompts: read(promptsOf(checkout)),
        state: read(readState(checkout)),
        refresh: change(Effect.map(askGitHub(checkout), (asked) => backOff.take(asked))),

        files: listFiles(checkout),
        file: (path) => readWorkingFile(checkout, path),
        blob: (id) => requireBlob(checkout, id),
        changes: (choice) => read(summarise(checkout, choice)),
        hunks: (request) => read(readHunks(checkout, request)),
        patch: (choice, path) => read(readPatch(checkout, choice, path)),
        commits: read(listCommits(checkout)),
        discard: (path) => change(discard(checkout, path)),

        thread: (id) => read(findThread(checkout, id)),
        comment: (thread, author) => comment(addThread(checkout, thread, author)),
        reply: (thread, text, author) => comment(reply(checkout, thread, text, author)),
        setResolved: (thread, isResolved) => comment(setResolved(checkout, thread, isResolved)),
        editComment: (id, text) => comment(editComment(checkout, id, text)),
        deleteComment: (id) => comment(deleteComment(checkout, id)),
        markSent: (threads) => change(markSent(threads)),

        prepareCommit: (request) => read(prepareCommit(checkout, request)),
        runCommit: (commit) => change(runCommit(checkout, commit)),
        preparePush: (request) => read(preparePush(checkout, request)),
        runPush: (push) => change(runPush(checkout, push)),
        draftMaterial: (of, except) => read(draftMaterial(checkout, of, except)),

        pull: change(requirePull(checkout)),
        log: (pull, check) => read(readLog(checkout, pull, check)),
        createPull: (text, isDraft) => change(createPull(checkout, text, isDraft)),
        editPull: (text, isReady) => change(editPull(checkout, text, isReady)),
        planMerge: change(planMerge(checkout)),
        merge: (head, method) => change(merge(checkout, head, method)),
      };
    }

    return Review.of({
      open: (reference, caller) => read(Effect.map(findCheckout(memories, reference, caller), open)),
      refreshPulls: change(askAboutWorkspaces(memories, backOff)),
      news: (reference) => Stream.provideContext(watchReview(memories, backOff, reference), services),
    });
  }),
);
