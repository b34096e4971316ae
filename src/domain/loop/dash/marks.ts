/** The small signs that panes share. Each state has a shape of its own, so colour is never the only signal. */
import { describeDuration } from "../../blocks/duration.ts";
import type { Stage } from "../status.ts";
import { type Color, type Line, type Span, span } from "./line.ts";

const MARKS: Readonly<Record<Stage, readonly [string, Color]>> = {
  done: ["✓", "good"],
  running: ["●", "accent"],
  ready: ["○", "quiet"],
  waiting: ["·", "quiet"],
  blocked: ["■", "attention"],
  failed: ["✗", "bad"],
  unproven: ["?", "attention"],
};

export function markOf(stage: Stage): Span {
  return span(...MARKS[stage]);
}

/** It is full only when all is done, and shows something as soon as anything is. */
export function bar(done: number, total: number, width: number): Line {
  const share = total === 0 ? 0 : done / total;
  const filled =
    share === 0 || share === 1 ? share * width : Math.min(Math.max(Math.round(share * width), 1), width - 1);
  return [
    span("━".repeat(filled), share === 1 ? "good" : "accent"),
    span("─".repeat(width - filled), "border"),
  ];
}

/** In whole seconds, for a time that is still counting. */
export function since(start: number, now: number): string {
  const seconds = Math.max(Math.floor((now - start) / 1000), 0);
  return seconds < 10 ? `${seconds}s` : describeDuration(seconds * 1000);
}

export function clock(time: number): string {
  return new Date(time).toTimeString().slice(0, 8);
}

/** The time of day if it is within a day, and otherwise the date. */
export function when(time: string | null, now: number): string {
  const at = Date.parse(time ?? "");
  if (Number.isNaN(at)) {
    return "";
  }
  return now - at < 86_400_000 ? clock(at).slice(0, 5) : new Date(at).toDateString().slice(4, 10);
}
