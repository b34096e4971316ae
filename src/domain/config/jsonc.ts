import type * as Schema from "effect/Schema";
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";

export interface SyntaxFault {
  readonly message: string;
  readonly offset: number;
}

export const LINE_BREAK = /\r\n|\r|\n/;

const SYNTAX_MESSAGES: Readonly<Record<string, string>> = {
  InvalidSymbol: 'This is not JSON. Names and text go in straight double quotes, like "this".',
  PropertyNameExpected: "A name in double quotes should come here.",
  ValueExpected: "A value is missing.",
  ColonExpected: "A colon is missing after the name.",
  CommaExpected: "A comma is missing at the end of this value.",
  CloseBraceExpected: "A closing } is missing.",
  CloseBracketExpected: "A closing ] is missing.",
  EndOfFileExpected: "Something follows the last closing }. Remove it, or move it inside.",
  UnexpectedEndOfComment: "A comment is not closed. End it with */.",
  UnexpectedEndOfString: "A closing double quote is missing.",
  InvalidEscapeCharacter: "A backslash in text must be doubled, as in C:\\\\Users.",
  InvalidUnicode: "A backslash in text must be doubled, as in C:\\\\users.",
  InvalidCharacter: "Text cannot hold a tab or a control character. Write a tab as \\t.",
};

/** Parses JSON with comments and trailing commas. Empty text has no root, and no error. */
export function parseJsonc(text: string): { root: Node | undefined; syntaxError: SyntaxFault | undefined } {
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    // The parser recurses, and overflows the stack on thousands of opening brackets.
    return { root: undefined, syntaxError: { message: "Brackets are nested too deeply.", offset: 0 } };
  }

  const [error] = errors;
  if (error === undefined) {
    return { root, syntaxError: undefined };
  }
  const code = printParseErrorCode(error.error);
  // The parser notices a missing comma only at the next value, which is usually a line further down.
  const offset =
    code === "CommaExpected" && root
      ? endOfValueBefore(root, error.offset)
      : Math.min(error.offset, text.trimEnd().length);
  return { root, syntaxError: { message: SYNTAX_MESSAGES[code] ?? "This is not valid JSON.", offset } };
}

function endOfValueBefore(node: Node, offset: number): number {
  const child = node.children?.findLast((candidate) => candidate.offset < offset);
  if (child === undefined) {
    return offset;
  }
  return endOf(child) <= offset ? endOf(child) : endOfValueBefore(child, offset);
}

export function endOf(node: Node): number {
  return node.offset + node.length;
}

export function plainValue(node: Node): Schema.Json {
  return getNodeValue(node);
}

/** An object's members, in the order written. */
export function membersOf(node: Node): Array<{ key: string; property: Node; value: Node }> {
  return (node.type === "object" ? (node.children ?? []) : []).flatMap((property) => {
    const [name, value] = property.children ?? [];
    return name && value ? [{ key: String(name.value), property, value }] : [];
  });
}

/** The line that holds `offset`, counted from 1. */
export function lineAt(text: string, offset: number): { line: number; lineText: string } {
  const line = text.slice(0, offset).split(LINE_BREAK).length;
  return { line, lineText: text.split(LINE_BREAK, line).at(-1) ?? "" };
}
