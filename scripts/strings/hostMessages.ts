/** Finds the sentences that the host can send to a window, by their shape. */
import type { Node } from "typescript/ast";
import * as is from "typescript/ast/is";
import { forEachFile, type Strings } from "./project.ts";

const HOST_CODE = /^(layers|services|src\/(agents|commands|domain))\//;
/** What these say goes to an agent or a terminal, is a name, or is in the tables. */
const NEVER_IN_A_WINDOW = [
  /^src\/domain\/(mcp|fonts|map\/scan|todo\/check|chat\/(markdown|wording))\b/,
  /^src\/domain\/theme\/(credits|\w+Themes)\.ts$/,
  /^src\/domain\/(config\/(settings|editorSchema)|palette\/\w+|commands\/help|panel\/wording|usage\/load)\.ts$/,
  /([cC]ommands|[fF]ields|[tT]ools|[pP]rompts?|[bB]riefs?|present|printed|doctor)\.ts$/,
  /(^|\/)dash(board)?[/.]|\/loop\/prd\//i,
];
/** These have no other words, and theirs begin with a name. */
const ALL_MESSAGES = /^src\/domain\/attention\/notification\.ts$/;

/** A capital, then small letters. SQL, a header and PowerShell's Verb-Noun begin otherwise. */
const BEGINS_A_SENTENCE = /^(?:[A-Z][a-z']*|GitHub's|GitHub)[ ,:]/;
const IS_A_SENTENCE_ABOUT_A_VALUE = /^["`]?\{0\}.* [a-z]{2,} .*(?:[.?]|\. \{\d+\})$/s;
const HAS_WORDS = /[a-z]{2}/;

/** `{0}` stands for the first value, and so on. An agent's status rules write `$1` for it. */
function patternOf(node: Node): string | undefined {
  if (is.isStringLiteral(node) || is.isNoSubstitutionTemplateLiteral(node)) {
    return node.text.replace(/\$([1-9])/g, (_, group: string) => `{${Number(group) - 1}}`);
  }
  if (is.isTemplateExpression(node)) {
    const spans = node.templateSpans.map(({ literal }, index) => `{${index}}${literal.text}`);
    return node.head.text + spans.join("");
  }
  return undefined;
}

function isMessage(pattern: string, path: string): boolean {
  if (ALL_MESSAGES.test(path)) {
    return pattern.includes(" ") && HAS_WORDS.test(pattern);
  }
  const isShaped = BEGINS_A_SENTENCE.test(pattern) || IS_A_SENTENCE_ABOUT_A_VALUE.test(pattern);
  return isShaped && HAS_WORDS.test(pattern) && !pattern.includes("\n") && !pattern.includes("}{");
}

/** The log is in English, and so are the descriptions in a schema, which agents read. */
function isForOthers(node: Node): boolean {
  if (is.isCallExpression(node)) {
    return /^(Effect\.log\w*|console\.\w+)$/.test(node.expression.getText());
  }
  return is.isPropertyAssignment(node) && node.name.getText() === "description";
}

export function hostMessages(): Strings {
  const messages: Strings = new Map();
  forEachFile("tsconfig.json", ({ path, source }) => {
    function visit(node: Node): void {
      const pattern = patternOf(node)?.trim();
      if (pattern !== undefined && isMessage(pattern, path) && !messages.has(pattern)) {
        messages.set(pattern, path);
      }
      if (!isForOthers(node)) {
        node.forEachChild(visit);
      }
    }

    if (HOST_CODE.test(path) && !NEVER_IN_A_WINDOW.some((files) => files.test(path))) {
      visit(source);
    }
  });
  return messages;
}
