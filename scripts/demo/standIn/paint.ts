import { styleText } from "node:util";
import { HINT } from "../roles.ts";
import type { Costume } from "./costumes.ts";
import { type Entry, PERMISSION_OPTIONS, type Permission, type View } from "./view.ts";

type Style = Parameters<typeof styleText>[0];

export interface Canvas {
  readonly costume: Costume;
  readonly columns: number;
  readonly rows: number;
}

/** The rows below the conversation, and where among them the cursor is. */
interface Foot {
  readonly rows: string[];
  readonly cursor?: { readonly row: number; readonly column: number };
}

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
export const SPINNER_MS = 125;

const DRAFT_ROWS = 6;
const PROMPT_ROWS = 12;
const OUTPUT_STYLES: Readonly<Record<string, Style>> = { "+": "green", "-": "red", "✔": "green", "✖": "red" };

function ink(style: Style, text: string): string {
  return styleText(style, text, { validateStream: false });
}

/** Breaks after a space where it can. No character is dropped, so the cursor follows the last row. */
function wrap(text: string, width: number): string[] {
  const most = Math.max(1, width);
  const row = new RegExp(`.{1,${most}}$|.{1,${most}}(?<= )|.{${most}}`, "gu");
  return text.split("\n").flatMap((line) => line.match(row) ?? [""]);
}

function hang(lead: string, rows: string[], leadStyle: Style): string[] {
  return rows.map((row, index) => (index === 0 ? ink(leadStyle, lead) : " ".repeat(lead.length)) + row);
}

/** Its last character fills the row. */
function rule(characters: string, columns: number): string {
  return characters && ink("gray", characters.padEnd(columns, characters.at(-1)));
}

function entryRows(entry: Entry, { costume, columns }: Canvas): string[] {
  const rows = wrap(entry.text, columns - 4);
  const inked = (style: Style) => rows.map((row) => ink(style, row));

  switch (entry.kind) {
    case "prompt":
      return hang("» ", inked("bold").slice(0, PROMPT_ROWS), "magenta");
    case "reply":
      return hang(costume.bullet, rows, "magenta");
    case "error":
      return hang("✕ ", inked("red"), "red");
    case "notice":
      return hang("· ", inked("dim"), "dim");
    case "tool": {
      const output = entry.output.map(
        (line) => `  ${ink(OUTPUT_STYLES[line.charAt(0)] ?? "dim", line.slice(0, columns - 4))}`,
      );
      return [...hang("▸ ", inked("cyan"), "cyan"), ...output];
    }
  }
}

function inputBox({ draft, activity }: View, { costume, columns }: Canvas): Foot {
  const { prompt, borders } = costume;
  const typed = wrap(draft, columns - prompt.length - 1).slice(-DRAFT_ROWS);
  const shown = draft === "" ? [ink("dim", HINT.slice(0, columns - prompt.length - 1))] : typed;
  const spinner = SPINNER[Math.floor(Date.now() / SPINNER_MS) % SPINNER.length];
  const footer = activity
    ? `${ink("magenta", `${spinner} ${activity}`)}${ink("dim", " · esc to interrupt")}`
    : ink("dim", "stand-in · no model behind it");

  return {
    rows: [
      rule(borders[0], columns),
      ...hang(prompt, shown, "magenta"),
      rule(borders[1], columns),
      `  ${footer}`,
    ],
    cursor: { row: typed.length, column: prompt.length + (typed.at(-1)?.length ?? 0) },
  };
}

function dialog({ command, highlighted }: Permission, { costume, columns }: Canvas): Foot {
  const { top, caret, isNumbered, hint, bottom } = costume.dialog;
  const options = PERMISSION_OPTIONS.map((label, index) => {
    const text = isNumbered ? `${index + 1}. ${label}` : label;
    return index === highlighted ? ink(["cyan", "bold"], ` ${caret} ${text}`) : `   ${text}`;
  });

  const question = [` ${ink("bold", "Permission needed")}`, "", ` Run ${ink("cyan", command)}?`];
  const end = bottom ? rule(bottom, columns) : ` ${ink("dim", hint)}`;
  return { rows: [rule(top, columns), ...question, ...options, "", end] };
}

/** The escape sequences that draw the whole screen. The label stays, however long the conversation. */
export function paint(view: View, canvas: Canvas): string {
  const label = `${ink(["magenta", "bold"], "[STAND-IN]")} ${ink("dim", "A script for Ember's demo, not a real agent")}`;
  const foot = view.permission ? dialog(view.permission, canvas) : inputBox(view, canvas);
  const room = Math.max(1, canvas.rows - foot.rows.length - 2);
  const conversation = view.entries.flatMap((entry) => [...entryRows(entry, canvas), ""]).slice(-room);
  const above = [label, "", ...conversation];

  const rows = [...above, ...foot.rows].join("\r\n");
  const cursor = foot.cursor
    ? `\x1b[${above.length + foot.cursor.row + 1};${foot.cursor.column + 1}H\x1b[?25h`
    : "";
  return `\x1b[?2026h\x1b[?25l\x1b[H\x1b[J${rows}${cursor}\x1b[?2026l`;
}
