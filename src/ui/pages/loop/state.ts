import { computed, effect, signal } from "@preact/signals";
import type { LoopSnapshot, Work, WorkDiff } from "../../../domain/loop/snapshot.ts";
import { type Choice, workOf } from "../../../domain/loop/view/choice.ts";
import type { Launched } from "../../../domain/loop/view/commands.ts";
import type { SessionId } from "../../../domain/session/session.ts";
import { callHost, describeFailure } from "../../state/commands.ts";
import { LOOP_PAGE, loopFolder, runningLoops } from "../../state/loops.ts";
import { openPageId } from "../../state/pages.ts";
import { activeCard, cards } from "../../state/sessions.ts";
import { watchTopic } from "../../state/watchTopic.ts";

const REREAD_MS = 2000;

/** The one chosen on the open page, or else the session's, or else that of a running loop. */
export const folder = computed(() => {
  const chosen = openPageId.value === LOOP_PAGE ? loopFolder.value : null;
  const card = activeCard.value;
  return chosen ?? (card && !card.remote ? card.cwd : runningLoops.value[0]?.root) ?? null;
});

/** Null until the host has answered, and while there is a problem. */
export const snapshot = signal<LoopSnapshot | null>(null);
export const problem = signal<string | null>(null);
export const chosen = signal<string | null>(null);
export const opened = signal<ReadonlyMap<string, boolean>>(new Map());
export const dialog = signal<"start" | "plan" | null>(null);

/** The session that the page started last. */
export const launched = signal<{
  readonly id: SessionId;
  readonly command: Launched;
  readonly folder: string;
} | null>(null);

export const launchedCard = computed(() =>
  launched.value?.folder === folder.value
    ? cards.value.find(({ id }) => id === launched.value?.id)
    : undefined,
);

export const hasLaunchEnded = computed(() => {
  const state = launchedCard.value?.status.state;
  return state === "exited" || state === "error";
});

export const isPlanning = computed(
  () => launched.value?.command === "plan" && launchedCard.value !== undefined && !hasLaunchEnded.value,
);

export const choice = computed<Choice | null>(
  () => snapshot.value && { snapshot: snapshot.value, chosen: chosen.value, opened: opened.value },
);

export const work = computed(() => choice.value && workOf(choice.value));

/** As text, so that a new snapshot of the same work asks for nothing. */
const workKey = computed(() => JSON.stringify(work.value));

/** Null while it is being read. */
export const diff = signal<WorkDiff | null>(null);

function watchCheckout(watched: string): () => void {
  return watchTopic({ topic: "loop", folder: watched }, (event) => {
    if (event.topic !== "loop" || event.folder !== watched) {
      return;
    }
    const { news } = event;
    const known = snapshot.peek();
    problem.value = news.kind === "problem" ? news.message : null;
    if (news.kind === "activity") {
      snapshot.value = known && { ...known, activity: news.activity };
    } else {
      snapshot.value = news.kind === "snapshot" ? news.snapshot : null;
    }
  });
}

function watchDiff({ root, base, commit }: Work): () => void {
  let isWanted = true;
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function read(): Promise<void> {
    let isFinal = commit !== null;
    const found = await callHost("loop diff", { root, base, ...(commit === null ? {} : { commit }) }).catch(
      (failure) => {
        isFinal = false;
        return diff.peek() ?? { files: [], note: describeFailure(failure) };
      },
    );
    if (isWanted && JSON.stringify(found) !== JSON.stringify(diff.peek())) {
      diff.value = found;
    }
    timer = isWanted && !isFinal ? setTimeout(read, REREAD_MS) : undefined;
  }

  void read();
  return () => {
    isWanted = false;
    clearTimeout(timer);
  };
}

export function watchLoop(): () => void {
  const stops = [
    effect(() => {
      snapshot.value = null;
      problem.value = null;
      chosen.value = null;
      opened.value = new Map();
      return folder.value === null ? undefined : watchCheckout(folder.value);
    }),
    effect(() => {
      const wanted: Work | null = JSON.parse(workKey.value);
      diff.value = null;
      return wanted === null ? undefined : watchDiff(wanted);
    }),
  ];
  return () => {
    for (const stop of stops) {
      stop();
    }
  };
}
