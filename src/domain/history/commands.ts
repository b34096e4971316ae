import * as Schema from "effect/Schema";
import { flag, Nothing, optionalText, text, wholeNumber } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { limits } from "../limits.ts";
import { PaneId } from "../session/session.ts";
import { oneLine } from "../text/oneLine.ts";
import { formatTable } from "../text/table.ts";
import { HistoryPage } from "./page.ts";
import { Matches, SearchHit } from "./search.ts";

const lineField = wholeNumber("A line's number, as `search` gives it", 0, Number.MAX_SAFE_INTEGER);

const when = "noFullScreenProgram";

const queryFlags = {
  case: flag("Tell capitals from small letters"),
  regex: flag("Read the text as a JavaScript regular expression"),
};

const Distance = Schema.Struct({
  lines: Schema.optionalKey(wholeNumber("By this many lines, and not by a page", 1, limits.readLines)),
});

const SearchResult = Schema.Struct({
  /** By session, in the order of the cards, and in each pane the newest first. */
  hits: Schema.Array(SearchHit),
  /** How many lines match, listed or not. */
  total: Schema.Int,
});

function presentHits({ hits, total }: typeof SearchResult.Type): string {
  if (total === 0) {
    return "No session has printed that.";
  }
  const rows = hits.map((hit) => [oneLine(hit.name, 32), String(hit.line), oneLine(hit.text)]);
  const rest = total > hits.length ? `\n${total - hits.length} older lines match too. See --limit.` : "";
  return formatTable([["SESSION", "LINE", "TEXT"], ...rows]) + rest;
}

export const historyCommands = [
  defineCommand({
    name: "search",
    help: "Look for text in the output of every session, the history on disk included",
    runs: "host",
    agentsMayCall: true,
    input: Schema.Struct({
      text: text("What to look for, within one line"),
      ...queryFlags,
      limit: Schema.optionalKey(
        wholeNumber("List this many lines of each pane; by default 20", 1, limits.searchHits),
      ),
    }),
    positionals: ["text"],
    output: SearchResult,
    present: presentHits,
  }),
  defineCommand({
    name: "reveal",
    help: "Show a line of a session's output, such as a hit of `search`",
    runs: "window",
    input: Schema.Struct({
      session: text("An id, a position or a unique name"),
      line: lineField,
      pane: optionalText("The id of one of its panes; by default, the active one"),
      text: optionalText("Text to find on that line, and to go on finding"),
      ...queryFlags,
    }),
    positionals: ["session", "line"],
    output: Nothing,
  }),
  defineCommand({
    name: "find",
    help: "Find text in the terminal and its history",
    runs: "window",
    keys: [{ key: "Mod+F" }],
    input: Schema.Struct({ text: optionalText("What to find; by default, the selection"), ...queryFlags }),
    positionals: ["text"],
    output: Nothing,
  }),
  defineCommand({
    name: "find previous",
    help: "Go to the match above",
    runs: "window",
    keys: [{ key: "Shift+F3" }],
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "find next",
    help: "Go to the match below",
    runs: "window",
    keys: [{ key: "F3" }],
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "find case",
    help: "Switch whether find tells capitals from small letters",
    runs: "window",
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "find regex",
    help: "Switch whether find reads its text as a regular expression",
    runs: "window",
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "find close",
    help: "Close the find bar",
    runs: "window",
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "scroll up",
    help: "Scroll the terminal up by a page",
    runs: "window",
    keys: [
      { key: "Shift+PageUp", when },
      { key: "Ctrl+Shift+Up", when, input: { lines: 1 } },
    ],
    input: Distance,
    output: Nothing,
  }),
  defineCommand({
    name: "scroll down",
    help: "Scroll the terminal down by a page",
    runs: "window",
    keys: [
      { key: "Shift+PageDown", when },
      { key: "Ctrl+Shift+Down", when, input: { lines: 1 } },
    ],
    input: Distance,
    output: Nothing,
  }),
  defineCommand({
    name: "scroll top",
    help: "Scroll to the oldest line that is kept",
    runs: "window",
    keys: [{ key: "Mod+Home", when }],
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "scroll bottom",
    help: "Scroll to the latest output",
    runs: "window",
    keys: [{ key: "Mod+End", when }],
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "history page",
    help: "Give the lines around one line of a pane, with their colours",
    runs: "host",
    hidden: true,
    input: Schema.Struct({ pane: PaneId, line: lineField }),
    output: HistoryPage,
  }),
  defineCommand({
    name: "history matches",
    help: "Count the matches in a pane, and give those nearest to a place",
    runs: "host",
    hidden: true,
    input: Schema.Struct({
      pane: PaneId,
      text: text("What to look for"),
      ...queryFlags,
      line: lineField,
      start: wholeNumber("A place in that line's text", 0, Number.MAX_SAFE_INTEGER),
    }),
    output: Matches,
  }),
] as const;
