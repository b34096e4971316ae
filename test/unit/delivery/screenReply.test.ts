import { expect, test } from "vitest";
import { findAgent } from "../../../src/agents/list.ts";
import { readReplyTo } from "../../../src/domain/delivery/screenReply.ts";

const RULE = "─".repeat(40);

function replyOn(agent: string, brief: string, rows: string[], cursorRow: number) {
  const screen = {
    size: { columns: 80, rows: 24 },
    rows,
    cursor: { row: cursorRow, column: 2, visible: true },
  };
  return readReplyTo(brief, screen, findAgent(agent).status.screen);
}

test("a reply leaves out the notice of how long it took", () => {
  const rows = ["› Hi", "", "• One.", "", "  Two.", "", "  Worked for <1s • 14:37", "", "›"];
  expect(replyOn("codex", "Hi", rows, 8)).toBe("One.\n\nTwo.");
});

test("a reply whose start has scrolled away is given from there on", () => {
  const rows = [
    "  of a long list",
    "    - indented",
    "  and its end",
    "",
    "✻ Worked for 9s",
    RULE,
    "❯",
    RULE,
  ];
  expect(replyOn("claude", "List them", rows, 6)).toContain("- indented\nand its end");
});

test("an earlier turn's reply is not taken for this one's", () => {
  expect(replyOn("claude", "Next", ["● Old.", "", "❯ Next", "", RULE, "❯", RULE], 5)).toBeNull();
  expect(replyOn("pi", "Next", [" Old.", "", " Next", "", " New.", "", RULE, "", RULE], 7)).toBe("New.");
});
