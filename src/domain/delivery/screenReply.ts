// The reply of an agent that has told it by neither hook nor transcript.
import type { ScreenRules } from "../status/rules.ts";
import { findComposer } from "../status/screen/composer.ts";
import { type Entry, splitEntries } from "../status/screen/conversation.ts";
import { readAgentScreen } from "../status/screen/readAgentScreen.ts";
import { indentOf, mainPart } from "../status/screen/rows.ts";
import type { Screen } from "../terminal/screen.ts";
import { lettersOf } from "../text/lettersOf.ts";

/** Enough of a brief's end to find its echo in the conversation. */
const ECHO_CHARACTERS = 24;

function endsLike(text: string, brief: string): boolean {
  const ending = lettersOf(brief.slice(-4 * ECHO_CHARACTERS)).slice(-ECHO_CHARACTERS);
  return ending !== "" && lettersOf(text).endsWith(ending);
}

/** Where no rule tells the user's entries, a last entry that repeats the brief is a reply, not its echo. */
function afterEcho(entries: ReadonlyArray<Entry>, { conversation: { user } }: ScreenRules, brief: string) {
  const echo = user
    ? entries.findLastIndex(({ text }) => user.test(text))
    : entries.slice(0, -1).findLastIndex(({ text }) => endsLike(text, brief));
  return entries.slice(echo + 1);
}

/** For a screen that no rule knows: all that lies between the brief's echo and the cursor. */
function rowsAfterEcho({ rows, cursor }: Screen, brief: string): string {
  const above = rows.slice(0, cursor.row);
  const trimmed = above.slice(0, above.findLastIndex((row) => row !== "") + 1);
  const echo = trimmed.slice(0, -1).findLastIndex((row) => endsLike(row, brief));
  return trimmed
    .slice(echo + 1)
    .join("\n")
    .trim();
}

function withoutHangingIndent(text: string): string {
  const [first = "", ...others] = text.split("\n");
  const indent = Math.min(...others.filter((row) => row !== "").map(indentOf));
  return [first.trimStart(), ...others.map((row) => row.slice(indent))].join("\n");
}

/** As much of the reply to `brief` as the screen shows, wrapped and styled as the agent drew it. */
export function readReplyTo(brief: string, whole: Screen, rules: ScreenRules): string | null {
  const { conversation } = rules;
  const screen = mainPart(whole, rules);
  const end = findComposer(screen, rules.composer)?.conversationEnd;
  if (end === undefined) {
    return rowsAfterEcho(screen, brief) || null;
  }

  const entries = afterEcho(splitEntries(screen, end, conversation), rules, brief);
  const replies = entries.flatMap(({ text }) => conversation.reply.exec(text)?.[1] ?? []);

  // Without a mark at the start of each entry, every paragraph is one.
  if (conversation.entry === undefined) {
    return replies.map(withoutHangingIndent).join("\n\n") || null;
  }

  const top = entries[0]?.text ?? "";
  const scrolledReply = conversation.entry.test(top) ? "" : top;
  return withoutHangingIndent(replies.at(-1) ?? scrolledReply) || null;
}

/** The same for a prompt that is not known. Null unless the rules can tell where the conversation ends. */
export function readLastReply(screen: Screen, rules: ScreenRules): string | null {
  const reading = readAgentScreen(screen, rules);
  if (reading.view !== "composer" || reading.reply === null) {
    return null;
  }
  // Where entries have no mark, only the prompt's words could tell this reply from those before it.
  const { entry, user } = rules.conversation;
  return entry || user ? readReplyTo("", screen, rules) : reading.reply;
}
