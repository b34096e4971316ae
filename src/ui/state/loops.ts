import { signal } from "@preact/signals";
import type { RunningLoop } from "../../domain/loop/view/news.ts";
import { openPage } from "./pages.ts";
import { watchTopic } from "./watchTopic.ts";

export const LOOP_PAGE = "loop";

/** In any checkout, whoever started them. */
export const runningLoops = signal<ReadonlyArray<RunningLoop>>([]);

/** The folder that the Loop page was asked to show. With null, it shows the session's. */
export const loopFolder = signal<string | null>(null);

export function watchLoops(): () => void {
  return watchTopic({ topic: "loops" }, (event) => {
    if (event.topic === "loops") {
      runningLoops.value = event.loops;
    }
  });
}

export function openLoop(folder: string | null): void {
  loopFolder.value = folder;
  openPage(LOOP_PAGE);
}
