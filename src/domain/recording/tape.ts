// A stretch of a pane's life, and how it is written as asciicast v2. Times are in epoch milliseconds.
import { formatReport } from "../status/reports.ts";
import type { StatusSignal } from "../status/signals.ts";
import type { Status } from "../status/status.ts";
import type { Tracker } from "../status/tracker.ts";
import type { Size } from "../terminal/screen.ts";
import { oneLine } from "../text/oneLine.ts";
import { EMBER_HEADER_VERSION } from "./recording.ts";

const NAME_CHARACTERS = 32;

export type TapeEvent = { readonly at: number } & (
  | { readonly kind: "output"; readonly bytes: Uint8Array }
  | { readonly kind: "size"; readonly size: Size }
  | { readonly kind: "note"; readonly text: string }
);

export interface Tape {
  readonly startedAt: number;
  readonly size: Size;
  readonly agent: string | null;
  /** Its first events bring an empty terminal to where the pane was. */
  readonly events: ReadonlyArray<TapeEvent>;
}

/** What the program had told its terminal, and a picture of the screen leaves out. */
export function standingSignals(title: string, { facts }: Tracker): Uint8Array {
  const { root, children } = facts.reports;
  const reports = [...(root ? [root] : []), ...children].map((report) => `7501;${formatReport(report)}`);
  const payloads = [...(title === "" ? [] : [`0;${oneLine(title)}`]), ...reports];
  return new TextEncoder().encode(payloads.map((payload) => `\x1b]${payload}\x1b\\`).join(""));
}

export function noteStatus({ state, reason, source }: Status): string {
  return `card: ${state} (${source}) ${reason}`;
}

/** Signals that are not in the output. Never a key, a hook's text or a command line: any may be a secret. */
export function noteSignal(signal: StatusSignal): string | null {
  switch (signal.kind) {
    case "hook":
    case "transcript":
      return `${signal.kind}: ${signal.event.type}`;
    case "launch":
      return `launch: ${signal.agent}`;
    case "foreground":
      return signal.argv === null ? "foreground: the shell" : "foreground: a job";
    case "watched":
      return `watched: ${signal.watched}`;
    default:
      return null;
  }
}

export function formatTape({ startedAt, size, agent, events }: Tape, emberVersion: string): string {
  const header = {
    version: 2,
    width: size.columns,
    height: size.rows,
    timestamp: Math.floor(startedAt / 1000),
    ember: { version: EMBER_HEADER_VERSION, release: emberVersion, agent },
  };

  // One decoder for all, since a chunk may end in the middle of a character.
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const lines = events.map((event) => {
    const seconds = Math.max(0, event.at - startedAt) / 1000;
    switch (event.kind) {
      case "output":
        return [seconds, "o", decoder.decode(event.bytes, { stream: true })];
      case "size":
        return [seconds, "r", `${event.size.columns}x${event.size.rows}`];
      default:
        return [seconds, "m", event.text];
    }
  });
  return [header, ...lines].map((line) => `${JSON.stringify(line)}\n`).join("");
}

/** Such as `ember-api-server-20260314-091502.cast`, with the time in UTC. */
export function recordingFileName(sessionName: string, now: number): string {
  const words =
    sessionName
      .slice(0, NAME_CHARACTERS)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const time = new Date(now).toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  return `${["ember", ...words, time].join("-")}.cast`;
}
