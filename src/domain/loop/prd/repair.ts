/** Turns what a reader takes for a list or a heading into what Markdown takes for one. */

const BOX = String.raw`\[[ \t]?[xX✓✔хХ]?[ \t]?\](?![(:])|[☐☑☒✅✔✓⬜□]`;
const LETTERED = String.raw`\(?(?:[a-zA-Z]|[ivx]{2,4})\)|[a-z]\.|[ivx]{2,4}\.|\(\d+\)|\d+(?:\.\d+)+\.?(?=[ \t]+[\p{Lu}[*])`;

/** Each is tried on a line less its margin. */
const REPAIRS: ReadonlyArray<readonly [RegExp, string]> = [
  [/^(?:[•●○▪■‣⁃·・\uf0b7][ \t]*|[–—−→][ \t]+)/, "- "],
  [/^[◦▫][ \t]*/, "  - "],
  [/^\\([-*+][ \t])/, "$1"],
  [/^((?:[-*+]|\d+[.)])?[ \t]*)\\\[([ xX]?)\\?\]/, "$1[$2]"],
  [new RegExp(String.raw`^([-*+]|\d+[.)])(?=${BOX}|(?:AC-?\d|\p{Lu}[\p{Ll} ]|\x60)[^*]*$)`, "u"), "$1 "],
  [new RegExp(`^(?=${BOX})`, "u"), "- "],
  [new RegExp(String.raw`^(?:${LETTERED})[ \t]+`, "u"), "- "],
  [/^(\d+)[、．][ \t]*/, "$1. "],
  [/^([-*+]|\d+[.)])[ \t]+/, "$1 "],
  [/^(#{2,6}|#(?=\p{Lu}\p{Ll}))(?=\p{L})/u, "$1 "],
];

const BULLET = /^(?:[-*+]|\d{1,9}[.)]) /;
const TAB_COLUMNS = 4;
/** Markdown's parser drops what is nested more deeply. */
const DEEPEST = 8;

interface OpenItem {
  /** Its margin, as written. */
  readonly margin: number;
  /** The column of its text, once repaired. */
  readonly text: number;
}

function split(line: string): { readonly margin: number; readonly text: string } {
  const text = line.trimStart();
  return {
    margin: line.slice(0, line.length - text.length).replaceAll("\t", " ".repeat(TAB_COLUMNS)).length,
    text,
  };
}

/** Any margin does: an item that stands two columns or more to the right of another is inside it. */
export function repair(markdown: string): string {
  let open: ReadonlyArray<OpenItem> = [];
  let followsBlank = true;

  const lines = markdown.split("\n").map((line) => {
    const written = split(line);
    const mended = split(REPAIRS.reduce((text, [from, to]) => text.replace(from, to), written.text));
    const margin = written.margin + mended.margin;
    const bullet = BULLET.exec(mended.text)?.[0];
    const around = open.filter((item) => item.margin + 2 <= margin).slice(0, DEEPEST);
    const column = around.at(-1)?.text ?? 0;

    if (bullet !== undefined) {
      open = [...around, { margin, text: column + bullet.length }];
    } else if (mended.text !== "" && (followsBlank || mended.text.startsWith("#"))) {
      open = around;
    }
    followsBlank = mended.text === "";
    return " ".repeat(column) + mended.text;
  });
  return lines.join("\n");
}
