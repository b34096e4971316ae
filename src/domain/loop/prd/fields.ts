/** `Priority` and `Depends-On`, wherever a PRD gives them: on a line, in a list, a table or front matter. */
import type { Block, ListItem } from "./blocks.ts";
import { withoutEmphasis } from "./marks.ts";

export interface Field {
  /** `mentions` is from a word such as "Dependencies", which may name libraries as well as PRDs. */
  readonly name: "priority" | "dependsOn" | "mentions";
  readonly value: string;
}

const NAMES: ReadonlyArray<readonly [Field["name"], string]> = [
  ["priority", "priority|prio|priorität|priorité|prioridade?|priorità|приоритет|προτεραιότητα|优先级|優先度"],
  [
    "dependsOn",
    "depends[-‑–_ ]?(?:on|upon)|depends|blocked[-_ ]?by|зависит от|depende de|dépend de|abhängig von",
  ],
  ["mentions", "dependenc(?:y|ies)|deps|requires|prerequisites?"],
];

const ANY_NAME = NAMES.map(([, pattern]) => pattern).join("|");
const FIELD = new RegExp(String.raw`^(${ANY_NAME})\s*[:：=]\s*(.*)$`, "iu");
const NEXT_FIELD = new RegExp(String.raw`\s[|·•]\s|[,;]?\s(?=(?:${ANY_NAME})\s?[:：])`, "iu");

export function fieldNamed(written: string): Field["name"] | undefined {
  const name = withoutEmphasis(written).replace(/[:：]$/, "");
  return NAMES.find(([, pattern]) => new RegExp(`^(?:${pattern})$`, "iu").test(name))?.[0];
}

export function isField(line: string): boolean {
  return FIELD.test(withoutEmphasis(line));
}

/** Prose in which "Depends on: Redis" can no longer be taken for a field. */
export function withoutFields(prose: string): string {
  const name = new RegExp(String.raw`((?:${ANY_NAME})[*_\x60]*)\s*[:：=]`, "giu");
  return fieldsIn(prose).length > 0 ? prose.replace(name, "$1 –") : prose;
}

function fieldsIn(line: string): ReadonlyArray<Field> {
  const parts = withoutEmphasis(line).split(NEXT_FIELD);
  // "This depends on: luck" is prose. A line of fields starts with one.
  if (!/^[^:：=]{1,30}[:：=]/.test(parts[0] ?? "")) {
    return [];
  }
  return parts.flatMap((part) => {
    const [, written = "", value = ""] = FIELD.exec(part.trim()) ?? [];
    const name = fieldNamed(written);
    return name === undefined ? [] : [{ name, value }];
  });
}

/** A field with no value takes what follows it. */
function withValues(fields: ReadonlyArray<Field>, following: ReadonlyArray<string>): ReadonlyArray<Field> {
  const last = fields.at(-1);
  const values = following.filter((line) => !isField(line)).map(withoutEmphasis);
  return last?.value === ""
    ? [...fields.slice(0, -1), ...values.map((value) => ({ ...last, value }))]
    : fields;
}

/** A list of ids may go on, or start, on the next line. */
function unwrapped(lines: ReadonlyArray<string>): ReadonlyArray<string> {
  return lines
    .join("\n")
    .replace(/(?<=[:,][*_]{0,2})\n(?=#?\d)/g, " ")
    .split("\n");
}

function textsOf(items: ReadonlyArray<ListItem>): ReadonlyArray<string> {
  return items.filter(({ lines }) => !/^\[[ xX]?\]/.test(lines[0] ?? "")).map(({ lines }) => lines.join(" "));
}

function tableFields([header = [], ...rows]: ReadonlyArray<ReadonlyArray<string>>): ReadonlyArray<Field> {
  const byColumn = rows.length === 1 ? header.map((name, column) => [name, rows[0]?.[column]]) : [];
  const byRow = header.length === 2 && !header.every(fieldNamed) ? [header, ...rows] : [];
  return [...byRow, ...byColumn].flatMap(([written = "", value = ""]) => {
    const name = fieldNamed(written);
    return name === undefined ? [] : [{ name, value: withoutEmphasis(value) }];
  });
}

export function readFields(blocks: ReadonlyArray<Block>): ReadonlyArray<Field> {
  return blocks.flatMap((block, index) => {
    const next = blocks[index + 1];
    const listed = next?.kind === "list" ? textsOf(next.items) : [];
    switch (block.kind) {
      case "heading": {
        const name = fieldNamed(block.text);
        const following = next?.kind === "paragraph" ? next.lines : listed;
        const fields = name === undefined ? block.text.split("\n").flatMap(fieldsIn) : [{ name, value: "" }];
        return withValues(fields, following);
      }
      case "paragraph":
        return withValues(unwrapped(block.lines).flatMap(fieldsIn), listed);
      case "list":
        return block.items.flatMap(({ lines, children }) =>
          withValues(lines.filter(isField).flatMap(fieldsIn), textsOf(children)),
        );
      case "table":
        return tableFields(block.rows);
      default:
        return [];
    }
  });
}
