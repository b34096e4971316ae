// What delivery reads from an agent's screen: its input box, and its reply.
import type { ScreenRules } from "../status/rules.ts";
import { findComposer } from "../status/screen/composer.ts";
import { type Entry, splitEntries } from "../status/screen/conversation.ts";
import { indentOf, mainPart } from "../status/screen/rows.ts";
import type { Screen } from "../terminal/screen.ts";

/** Enough of a brief's end to find its echo in the conversation. */
const ECHO_CHARACTERS = 24;

export interface InputBox {
  readonly isEmpty: boolean;
  /** It changes whenever text is added or removed at the cursor. */
  readonly look: string;
}

/** Null unless a paste would go to the input box, and be taken as one. */
export function readInputBox(whole: Screen, rules: ScreenRules): InputBox | null {
  const screen = mainPart(whole, rules);
  const composer = findComposer(screen, rules.composer);
  if (!composer?.focused || !screen.bracketedPaste) {
    return null;
  }

  const firstRow = composer.top + (rules.composer.borders ? 1 : 0);
  const rows = screen.rows.slice(firstRow, screen.cursor.row + 1);
  // Placeholders take turns.
  const look = composer.draft ? `${rows.join("\n")}\n${screen.cursor.column}` : "";
  return { isEmpty: !composer.draft, look };
}

function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]/gu, "");
}

function afterEcho(entries: ReadonlyArray<Entry>, { conversation }: ScreenRules, brief: string) {
  const ending = lettersOf(brief.slice(-4 * ECHO_CHARACTERS)).slice(-ECHO_CHARACTERS);
  const isEcho = ({ text }: Entry) =>
    conversation.user?.test(text) ?? (ending !== "" && lettersOf(text).endsWith(ending));

  // Where no rule tells the user's entries, a reply that repeats the brief must not pass for its echo.
  const candidates = conversation.user ? entries : entries.slice(0, -1);
  return entries.slice(candidates.findLastIndex(isEcho) + 1);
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
  const end = findComposer(screen, rules.composer)?.conversationEnd ?? screen.rows.length;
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
