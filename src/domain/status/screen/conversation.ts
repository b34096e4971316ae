// Reads the end of the conversation above an agent's input box.
import type { Screen } from "../../terminal/screen.ts";
import { errorReason, replyReason } from "../reasons.ts";
import type { ConversationRules, EndingRule } from "../rules.ts";
import { mayBeRed } from "./colours.ts";
import type { Ending } from "./reading.ts";

export interface Entry {
  readonly text: string;
  readonly rows: ReadonlyArray<number>;
}

/** A reply is followed by little more than a line that says how long it took. */
const ENTRIES_AFTER_REPLY = 2;

export function splitEntries(screen: Screen, end: number, rules: ConversationRules): ReadonlyArray<Entry> {
  const entries: Array<{ text: string; rows: number[] }> = [];

  for (const [row, text] of screen.rows.slice(0, end).entries()) {
    if (text === "" || rules.filler?.test(text)) {
      continue;
    }

    const followsBlank = !screen.rows[row - 1];
    const current = entries.at(-1);
    if (current === undefined || (rules.entry ? rules.entry.test(text) : followsBlank)) {
      entries.push({ text, rows: [row] });
    } else {
      current.text += `${followsBlank ? "\n\n" : "\n"}${text}`;
      current.rows.push(row);
    }
  }
  return entries;
}

function matchEnding(screen: Screen, entries: ReadonlyArray<Entry>, rule: EndingRule): Ending | null {
  const last = entries.at(-1);
  const holder = rule.after ? entries.at(-2) : last;
  if (last === undefined || holder === undefined || !rule.pattern.test(last.text)) {
    return null;
  }

  const match = (rule.after ?? rule.pattern).exec(holder.text);
  if (match === null || (rule.red && !mayBeRed(screen, holder.rows))) {
    return null;
  }

  const message = match[1]?.replaceAll("┃", " ");
  const reason = rule.reason ?? (message === undefined ? null : errorReason(message));
  return { state: rule.state, reason, evidence: holder.text };
}

export function readEnding(
  screen: Screen,
  entries: ReadonlyArray<Entry>,
  rules: ConversationRules,
): Ending | null {
  for (const rule of rules.endings) {
    const ending = matchEnding(screen, entries, rule);
    if (ending) {
      return ending;
    }
  }
  return null;
}

/** The first paragraph of the latest reply, if its start is still on the screen. */
export function readReply(entries: ReadonlyArray<Entry>, rules: ConversationRules): string | null {
  for (const entry of entries.slice(-1 - ENTRIES_AFTER_REPLY).reverse()) {
    if (rules.user?.test(entry.text)) {
      return null;
    }

    const paragraph = rules.reply.exec(entry.text)?.[1]?.split("\n\n")[0];
    if (paragraph !== undefined) {
      return replyReason(paragraph.replaceAll("\n", " ")) || null;
    }
  }
  return null;
}
