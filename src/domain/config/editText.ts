import type * as Schema from "effect/Schema";
import { applyEdits, createScanner, type Edit, type Node, visit } from "jsonc-parser";
import { endOf, LINE_BREAK, membersOf, parseJsonc } from "./jsonc.ts";
import { memberOf, type SettingPath, settingsShape } from "./shape.ts";

// jsonc-parser's own `modify` moves a line's comment onto the key that it adds, drops the comments
// beside a key that it removes, and edits the first of two equal keys where readers take the last.

/** Sets one value in text that parses, or removes it, and leaves every other character as it is. */
export function editText(text: string, path: SettingPath, value: Schema.Json | undefined): string {
  const { root } = parseJsonc(text);
  if (root === undefined) {
    const lineBreak = lineBreakOf(text);
    const comments = text.trim() === "" ? "" : text.trimEnd() + lineBreak;
    return editText(`${comments}{}${lineBreak}`, path, value);
  }

  let node = root;
  let shape = settingsShape;
  for (const [depth, key] of path.entries()) {
    const rest = path.slice(depth);
    if (node.type !== "object") {
      return value === undefined ? text : replace(text, node, nest(rest, value));
    }
    const member = membersOf(node).findLast((written) => memberOf(shape, written.key)?.key === key);
    if (member === undefined) {
      return value === undefined ? text : append(text, node, key, nest(rest.slice(1), value));
    }
    node = member.value;
    shape = memberOf(shape, key)?.shape ?? {};
  }

  // Removing goes round again, since the key may be written twice.
  return value === undefined
    ? editText(remove(text, node.parent ?? node), path, undefined)
    : replace(text, node, value);
}

function nest(path: SettingPath, value: Schema.Json): Schema.Json {
  return path.reduceRight<Schema.Json>((inner, key) => ({ [key]: inner }), value);
}

function lineBreakOf(text: string): string {
  return LINE_BREAK.exec(text)?.[0] ?? "\n";
}

function indentStepOf(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
}

function startOfLine(text: string, offset: number): number {
  const before = text.slice(0, offset);
  return Math.max(before.lastIndexOf("\n"), before.lastIndexOf("\r")) + 1;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(startOfLine(text, offset), offset))?.[0] ?? "";
}

function print(text: string, value: Schema.Json, indent: string): string {
  return JSON.stringify(value, null, indentStepOf(text)).replaceAll("\n", lineBreakOf(text) + indent);
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function replace(text: string, node: Node, value: Schema.Json): string {
  const comments = commentsWithin(text, node);
  const indent = indentAt(text, node.offset);
  const above = comments.length > 0 ? lineBreakOf(text) + comments.join("") + indent : "";
  const content = above + print(text, value, indent);
  return applyEdits(text, [{ offset: node.offset, length: node.length, content }]);
}

function append(text: string, object: Node, key: string, value: Schema.Json): string {
  const last = object.children?.at(-1);
  const hasTrailingComma = last !== undefined && commaAfter(text, last) !== undefined;
  const outerIndent = indentAt(text, object.offset);
  const isLastOnOwnLine = last !== undefined && startOfLine(text, last.offset) > object.offset;
  const indent = isLastOnOwnLine ? indentAt(text, last.offset) : outerIndent + indentStepOf(text);

  const closingBrace = endOf(object) - 1;
  const offset = text.slice(0, closingBrace).trimEnd().length;
  const isBraceOnOwnLine = LINE_BREAK.test(text.slice(offset, closingBrace));
  const name = JSON.stringify(key);
  const comma = hasTrailingComma ? "," : "";
  const lineBreak = lineBreakOf(text);
  const content =
    last !== undefined && !isBraceOnOwnLine
      ? ` ${name}: ${JSON.stringify(value)}${comma}`
      : `${lineBreak}${indent}${name}: ${print(text, value, indent)}${comma}`;
  const closing = last === undefined && !isBraceOnOwnLine ? lineBreak + outerIndent : "";

  const added = applyEdits(text, [{ offset, length: 0, content: content + closing }]);
  return last === undefined || hasTrailingComma
    ? added
    : applyEdits(added, [{ offset: endOf(last), length: 0, content: "," }]);
}

function remove(text: string, property: Node): string {
  const siblings = property.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(property) - 1];
  const comma = commaAfter(text, property) ?? (previous && commaAfter(text, previous));

  const lineStart = startOfLine(text, property.offset);
  const restOfLine = /^,?[ \t]*(\r\n|\r|\n)/.exec(text.slice(endOf(property)))?.[0];
  const fillsItsLines = restOfLine !== undefined && text.slice(lineStart, property.offset).trim() === "";
  const start = fillsItsLines ? lineStart : property.offset;
  const end = endOf(property) + (fillsItsLines ? restOfLine.length : 0);

  const comments = commentsWithin(text, property).join("");
  const edits: Edit[] = [{ offset: start, length: end - start, content: comments }];
  if (comma !== undefined && (comma < start || comma >= end)) {
    edits.push({ offset: comma, length: 1, content: "" });
  }
  return applyEdits(text, edits);
}

/** The comments inside what is about to go, each as a line of its own. */
function commentsWithin(text: string, node: Node): string[] {
  const comments: string[] = [];
  visit(text, {
    onComment(offset, length) {
      if (offset > node.offset && offset < endOf(node)) {
        comments.push(indentAt(text, node.offset) + text.slice(offset, offset + length) + lineBreakOf(text));
      }
    },
  });
  return comments;
}
