import { oneLine } from "../text/oneLine.ts";
import type { Wording } from "./rules.ts";

export const REASON_CHARACTERS = 120;

/** Untrusted text is cut to this before any pattern runs over it. */
export const TEXT_CHARACTERS = 2000;

/** What a card says when no signal has anything more exact. */
export const plainReasons = {
  starting: "Starting",
  idle: "Ready",
  working: "Working",
  question: "Waiting for your answer",
  done: "Finished",
  error: "The turn failed",
  interrupted: "Interrupted",
  retrying: "Retrying after an API error",
  background: "Waiting for a background job",
} as const;

export function toReason(text: string): string {
  return oneLine(text.slice(0, TEXT_CHARACTERS), REASON_CHARACTERS);
}

/** Drops a leading spinner and a trailing count of seconds, which would change the card every moment. */
export function withoutTicking(text: string): string {
  return text
    .slice(0, TEXT_CHARACTERS)
    .replace(/^[\u2800-\u28ff◐◑◒◓✢✳✶✻✽]\s*/, "")
    .replace(/\s(?:\(|· )(?:\d+[hm] ?)*[\d.]+s\b.*$/, "");
}

/** The first line of a reply, without its Markdown marks. */
export function replyReason(reply: string): string {
  const line = reply
    .slice(0, TEXT_CHARACTERS)
    .split("\n")
    .find((row) => /[\p{L}\p{N}]/u.test(row));
  return toReason((line ?? "").replace(/^\s*#+ |\*\*|`/g, ""));
}

/** APIs answer in JSON, which CLIs print as it is. A person wants the message inside. */
export function errorReason(error: string): string {
  const text = oneLine(error.slice(0, TEXT_CHARACTERS));
  const message = /"message": ?"((?:[^"\\]|\\.)+)"/.exec(text)?.[1];
  if (message === undefined) {
    return toReason(text) || plainReasons.error;
  }

  const lead = text.slice(0, Math.max(0, text.indexOf("{"))).replace(/^\[/, "");
  return toReason(`${lead}${message}`);
}

export function reword(text: string, wordings: ReadonlyArray<Wording> = []): string | null {
  for (const wording of wordings) {
    const match = wording.pattern.exec(text);
    if (match) {
      return wording.text.replace(/\$(\d)/g, (_, group: string) => match[Number(group)]?.trim() ?? "");
    }
  }
  return null;
}
