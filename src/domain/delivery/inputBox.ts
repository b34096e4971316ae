import type { ScreenRules } from "../status/rules.ts";
import { findComposer } from "../status/screen/composer.ts";
import { mainPart } from "../status/screen/rows.ts";
import type { Tracker } from "../status/tracker.ts";
import type { Screen } from "../terminal/screen.ts";

export interface InputBox {
  readonly isEmpty: boolean;
  /** It changes whenever text is added or removed at the cursor. */
  readonly look: string;
  /** What stands before the cursor, without the prompt and without blanks. */
  readonly beforeCursor: string;
}

const EMPTY_BOX: InputBox = { isEmpty: true, look: "", beforeCursor: "" };

/** The rows from `firstRow` down to the cursor, the last of them cut there. */
function upToCursor({ rows, cursor }: Screen, firstRow: number): ReadonlyArray<string> {
  return [...rows.slice(firstRow, cursor.row), rows[cursor.row]?.slice(0, cursor.column) ?? ""];
}

/** Where no rule knows the box, all there is to go by is the echo at the cursor. */
function boxAtCursor(screen: Screen): InputBox {
  const { row, column } = screen.cursor;
  const lastLetter = upToCursor(screen, row).join("").slice(-1);
  return { isEmpty: false, look: [...upToCursor(screen, 0), column].join("\n"), beforeCursor: lastLetter };
}

/** An agent's input box. Null unless a paste would go there, and be taken as one. */
export function readInputBox({ facts, prompt }: Tracker, rules: ScreenRules): InputBox | null {
  if (!facts.screen?.bracketedPaste) {
    return null;
  }

  const screen = mainPart(facts.screen, rules);
  if (facts.visit?.sight.reading.view === "unknown" && (prompt === "ready" || prompt === "draft")) {
    return prompt === "ready" ? EMPTY_BOX : boxAtCursor(screen);
  }

  const composer = findComposer(screen, rules.composer);
  if (!composer?.focused) {
    return null;
  }
  if (!composer.draft) {
    return EMPTY_BOX;
  }

  const rows = upToCursor(screen, composer.top + (rules.composer.borders ? 1 : 0));
  const text = rows.map((row) => row.replace(rules.composer.prompt, "")).join("");
  return {
    isEmpty: false,
    look: [...rows, screen.cursor.column].join("\n"),
    beforeCursor: text.replace(/\s/g, ""),
  };
}
