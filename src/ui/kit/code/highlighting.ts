/** Colours come from a worker, so no grammar can hold up the window. Code is plain until they do. */
import { effect, type Signal, signal } from "@preact/signals";
import { codeColors } from "../../../domain/review/view/codeColors.ts";
import { type Code, type Passage, sourceOf } from "../../../domain/review/view/passages.ts";
import type { InkRange } from "../../../domain/review/view/syntax.ts";
import { theme } from "../../state/settings.ts";
import type { HighlightJob } from "./highlightWorker.ts";

/** A grammar that takes longer has met a text that it cannot read in any useful time. */
const GIVE_UP_MS = 8000;
/** A file that is being edited is built anew each time, and most of its passages read the same. */
const REMEMBERED_PASSAGES = 300;

type Colors = Signal<ReadonlyArray<ReadonlyArray<InkRange>>>;

const NONE: ReadonlyArray<InkRange> = [];
const byPassage = new WeakMap<Passage, Colors>();
const bySource = new Map<string, Colors>();
const waiting: Array<{ readonly job: HighlightJob; readonly colors: Colors }> = [];
let worker: Worker | undefined;
let isBusy = false;

effect(() => {
  const { surfaces, inks } = codeColors(theme.value);
  for (const [name, color] of Object.entries({ ...surfaces, ...inks })) {
    document.documentElement.style.setProperty(name, color);
  }
});

function work(): void {
  // The latest first: after a long scroll, that is what is in view.
  const next = isBusy ? undefined : waiting.pop();
  if (next === undefined) {
    return;
  }

  const timer = setTimeout(giveUp, GIVE_UP_MS);
  function finish(): void {
    clearTimeout(timer);
    isBusy = false;
    work();
  }
  function giveUp(): void {
    worker?.terminate();
    worker = undefined;
    finish();
  }

  isBusy = true;
  worker ??= new Worker(new URL("./highlightWorker.ts", import.meta.url), { type: "module" });
  worker.onerror = giveUp;
  worker.onmessage = ({ data }: MessageEvent<InkRange[][]>) => {
    next.colors.value = data;
    finish();
  };
  worker.postMessage(next.job);
}

function request(job: HighlightJob): Colors {
  const key = `${job.language}\n${job.source}`;
  const known = bySource.get(key);
  const colors: Colors = known ?? signal([]);
  bySource.delete(key);
  bySource.set(key, colors);
  if (bySource.size > REMEMBERED_PASSAGES) {
    bySource.delete(bySource.keys().next().value as string);
  }
  if (!known) {
    waiting.push({ job, colors });
    queueMicrotask(work);
  }
  return colors;
}

/** A component that calls this draws again when the colours come. */
export function inksOf({ passage, index }: Code): ReadonlyArray<InkRange> {
  const { language } = passage;
  if (language === undefined) {
    return NONE;
  }
  const colors = byPassage.get(passage) ?? request({ language, source: sourceOf(passage) });
  byPassage.set(passage, colors);
  return colors.value[index] ?? NONE;
}
