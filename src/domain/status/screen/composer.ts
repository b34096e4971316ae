// Finds an agent's input box, and what lies around it.
import type { Screen } from "../../terminal/screen.ts";
import type { ComposerRules } from "../rules.ts";
import { findAbove, lastTextRows } from "./rows.ts";

/** A divider further above the box than this belongs to the conversation. */
const DIVIDER_ROWS = 6;

export interface Composer {
  /** The first row of the box, its border included. */
  readonly top: number;
  /** The conversation is the rows before this one. */
  readonly conversationEnd: number;
  readonly border: string;
  readonly statusRow: string;
  readonly footer: string;
  readonly focused: boolean;
  readonly draft: boolean;
}

/** Row numbers, all inclusive. */
interface Box {
  readonly top: number;
  readonly firstInput: number;
  readonly lastInput: number;
  readonly bottom: number;
}

function boxBetweenBorders({ rows }: Screen, rules: ComposerRules): Box | null {
  const { borders, padding = { top: 0, bottom: 0 } } = rules;
  const bottom = lastTextRows(rows, rules.footerRows + 1).find((row) =>
    borders?.bottom.test(rows[row] ?? ""),
  );
  if (borders === undefined || bottom === undefined) {
    return null;
  }

  const top = findAbove(rows, bottom - 1, borders.top);
  const box = { top, firstInput: top + 1 + padding.top, lastInput: bottom - 1 - padding.bottom, bottom };
  const hasPrompt = rules.prompt.test(rows[box.firstInput] ?? "") || rules.scrolled?.test(rows[top] ?? "");
  return top >= 0 && box.firstInput <= box.lastInput && hasPrompt ? box : null;
}

function boxAroundCursor({ rows, cursor }: Screen, rules: ComposerRules): Box | null {
  const top = cursor.visible ? findAbove(rows, cursor.row, rules.prompt) : -1;
  if (top < 0) {
    return null;
  }

  let bottom = cursor.row;
  while (rows[bottom + 1]) {
    bottom++;
  }

  // Further rows of a draft are indented, which tells it from a shell's prompt below an old box.
  const isOneInput = rows.slice(top + 1, bottom + 1).every((row) => row === "" || row.startsWith(" "));
  const footerRows = rows.slice(bottom + 1).filter((row) => row !== "").length;
  return isOneInput && footerRows <= rules.footerRows
    ? { top, firstInput: top, lastInput: bottom, bottom }
    : null;
}

/** A faint placeholder's first letter may be drawn as the cursor, and so not be faint. */
function isFaint(screen: Screen, row: number, promptLength: number): boolean {
  const spans = screen.spans?.[row] ?? [];
  const solid = spans.map((span) => (span.faint ? " ".repeat(span.text.length) : span.text)).join("");
  const faint = spans.map((span) => (span.faint ? span.text : " ".repeat(span.text.length))).join("");
  return solid.slice(promptLength + 1).trim() === "" && faint.slice(promptLength).trim() !== "";
}

function holdsDraft(screen: Screen, box: Box, rules: ComposerRules): boolean {
  const inputRows = screen.rows.slice(box.firstInput, box.lastInput + 1);
  const texts = inputRows.map((row) => row.replace(rules.prompt, "").trim());
  const text = texts.join(" ").trim();

  // The prompt's own trailing spaces are trimmed from an empty row, so measure it on a padded one.
  const promptLength = rules.prompt.exec(`${inputRows[0]}  `)?.[0].length ?? 0;
  const { row, column } = screen.cursor;
  const cursorHasMoved =
    row >= box.firstInput && row <= box.lastInput && (row > box.firstInput || column > promptLength);
  if (cursorHasMoved || text === "") {
    return cursorHasMoved;
  }

  // A pasted block is drawn as a faint label in brackets, and is the user's.
  const isFaintHint =
    !text.startsWith("[") &&
    texts.every((part, index) => part === "" || isFaint(screen, box.firstInput + index, promptLength));
  return !isFaintHint && !rules.placeholder?.test(text);
}

function findStatusRow({ rows }: Screen, box: Box, { statusRow }: ComposerRules): number | null {
  if (statusRow === undefined) {
    return null;
  }
  if (statusRow === true) {
    return box.top - 1;
  }
  const divider = findAbove(rows, box.top - 1, statusRow.above);
  return divider >= 0 && box.top - divider <= DIVIDER_ROWS ? divider - 1 : null;
}

export function findComposer(screen: Screen, rules: ComposerRules): Composer | null {
  const box = rules.borders ? boxBetweenBorders(screen, rules) : boxAroundCursor(screen, rules);
  if (box === null) {
    return null;
  }

  const { rows, cursor } = screen;
  const statusRow = findStatusRow(screen, box, rules);
  const isMenu = rows.slice(cursor.row + 1, box.lastInput + 1).some((row) => rules.menu?.test(row));
  const inOtherMode = rules.otherMode?.test(rows.slice(box.lastInput + 1).join("\n")) ?? false;
  return {
    top: box.top,
    conversationEnd: Math.max(0, statusRow ?? box.top),
    border: rows[box.top] ?? "",
    statusRow: statusRow === null ? "" : (rows[statusRow] ?? ""),
    footer: rows.slice(box.bottom + 1).join("\n"),
    focused: !isMenu && cursor.row >= box.firstInput && cursor.row <= box.lastInput,
    draft: inOtherMode || holdsDraft(screen, box, rules),
  };
}
