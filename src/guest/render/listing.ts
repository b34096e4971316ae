// Code and diffs, as lines that can each be pointed at.
import highlighter from "highlight.js/lib/common";
import { element } from "../element.ts";

/** Past this, highlighting would take seconds. */
const HIGHLIGHTED_CHARACTERS = 300_000;

/** The browser lays out only the runs of lines that are in view. */
const LINES_IN_RUN = 200;

/** Without the look behind, each line feed of a long run would start a search of its own. */
const FINAL_LINE_FEEDS = /(?<!\n)\n+$/;

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

/** A span that is open at the end of a line is closed there, and opened again on the next. */
function splitMarkup(markup: string): string[] {
  const open: string[] = [];
  return markup.split("\n").map((line) => {
    const reopened = open.join("");
    for (const [tag] of line.matchAll(/<\/?span[^>]*>/g)) {
      if (tag === "</span>") {
        open.pop();
      } else {
        open.push(tag);
      }
    }
    return `${reopened}${line}${"</span>".repeat(open.length)}`;
  });
}

function highlightedLines(source: string, language: string): HTMLElement[] {
  if (source.length > HIGHLIGHTED_CHARACTERS || !highlighter.getLanguage(language)) {
    return source.split("\n").map((line) => element("span", "", line));
  }
  const { value } = highlighter.highlight(source, { language, ignoreIllegals: true });
  return splitMarkup(value).map((markup) => Object.assign(element("span", ""), { innerHTML: markup }));
}

function row(kind: string, number: number | undefined, where: string, text: Node | string): HTMLElement {
  const line = element("span", `line ${kind}`, text);
  line.dataset.number = String(number ?? "");
  line.dataset.where = where;
  return line;
}

function listing(rows: ReadonlyArray<HTMLElement>): HTMLElement {
  const block = element("pre", "listing");
  for (let start = 0; start < rows.length; start += LINES_IN_RUN) {
    block.append(element("code", start === 0 ? "" : "later", ...rows.slice(start, start + LINES_IN_RUN)));
  }
  return block;
}

export function renderCode(source: string, language: string): HTMLElement {
  const lines = highlightedLines(source.replace(FINAL_LINE_FEEDS, ""), language);
  return listing(lines.map((line, index) => row("", index + 1, `line ${index + 1} of the code`, line)));
}

/** Models write diffs with wrong counts or no hunk headers, so a line's first character decides what it is. */
export function renderDiff(source: string): HTMLElement {
  const lines = source.replace(FINAL_LINE_FEEDS, "").split("\n");
  const rows: HTMLElement[] = [];
  let file = "the diff";
  let next: { before: number; after: number } | undefined;

  for (const [index, line] of lines.entries()) {
    const isOldName = line.startsWith("--- ") && lines[index + 1]?.startsWith("+++ ");
    const isNewName = line.startsWith("+++ ") && lines[index - 1]?.startsWith("--- ");
    const hunk = HUNK.exec(line);

    if (isNewName) {
      const named = line.includes("/dev/null") ? (lines[index - 1] ?? line) : line;
      file = named.slice(4).replace(/^[ab]\/|\t.*/g, "");
      rows.push(row("file", undefined, `the file ${file}`, file));
    } else if (line.startsWith("@@")) {
      next = hunk ? { before: Number(hunk[1]), after: Number(hunk[3]) } : undefined;
      rows.push(row("hunk", undefined, `a hunk of ${file}`, line));
    } else if (!/^(?:[-+ ]|$)/.test(line)) {
      if (!/^(?:diff --git |index [\da-f]+\.\.)/.test(line)) {
        rows.push(row("note", undefined, "a line of the diff", line));
      }
    } else if (!isOldName) {
      const kind = { "+": "added", "-": "removed" }[line.charAt(0)] ?? "unchanged";
      const number = kind === "removed" ? next?.before : next?.after;
      rows.push(row(kind, number, `${kind} line${number ? ` ${number}` : ""} of ${file}`, line));
      next &&= {
        before: next.before + Number(kind !== "added"),
        after: next.after + Number(kind !== "removed"),
      };
    }
  }
  return listing(rows);
}
