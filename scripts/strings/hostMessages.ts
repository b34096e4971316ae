/** Finds the sentences that the host can send to a window, by their shape. */
import { type Node, SyntaxKind } from "typescript/ast";
import * as is from "typescript/ast/is";
import type { Checker } from "typescript/sync";
import { STEP_WORDS } from "../../src/domain/loop/run/activity.ts";
import { expectsEnglish } from "./english.ts";
import { forEachFile, type Strings } from "./project.ts";
import { isPieceOfSentences, literalText, wordingsOf } from "./wordings.ts";

const HOST_CODE = /^(layers|services|src\/(agents|commands|domain))\//;
const COMMAND_SPECS = /^src\/domain\/.*[cC]ommands\.ts$/;
/** What these say goes to an agent or a terminal, is a name, or is in the tables. */
const NEVER_IN_A_WINDOW = [
  /^src\/domain\/(mcp|fonts|map\/scan|todo\/check|chat\/(markdown|wording))\b/,
  /^src\/domain\/theme\/(credits|\w+Themes)\.ts$/,
  /^src\/domain\/(config\/(settings|editorSchema)|palette\/\w+|commands\/help|panel\/wording|process\/samples|window\/shellWords)\.ts$/,
  /([cC]ommands|[fF]ields|[tT]ools|[pP]rompts?|[bB]riefs?|present|printed|doctor)\.ts$/,
  /^src\/domain\/(map\/(describeChanges|edits|soundness)|loop\/plan|commands\/suggest|delivery\/typing)\.ts$/,
  /^src\/(domain\/run\/request|agents\/claude\/planning|commands\/prd\/showDash)\.ts$/,
  /(^|\/)dash(board)?[/.]|\/loop\/prd\//i,
];
/** These have no other words, and theirs begin with a name. */
const ALL_MESSAGES = /^src\/domain\/attention\/notification\.ts$/;

/** A capital, then small letters. SQL, a header and PowerShell's Verb-Noun begin otherwise. */
const BEGINS_A_SENTENCE = /^(?:[A-Z][a-z']*|GitHub's|GitHub)[,:]?(?: |$)(?<=[ ,:])/;
const IS_A_SENTENCE_ABOUT_A_VALUE = /^(?:1|["`]?\{0\}).* [a-z]{2,} .*(?:[.?]|\. \{\d+\})$/s;
/** It begins with a command, a flag, a setting or a program's name. */
const IS_A_SENTENCE_ABOUT_A_NAME =
  /^(?:`[^`]+`|--[a-z-]+|[a-z]+\.\w+|ssh|git|gh|npm|HEAD)(?:'s)? [a-z]{2,} .*\.$/s;
const SHAPES = [BEGINS_A_SENTENCE, IS_A_SENTENCE_ABOUT_A_VALUE, IS_A_SENTENCE_ABOUT_A_NAME];
const IS_ONE_WORD = /^[A-Z][a-z]+$/;
const HAS_WORDS = /[a-z]{2}/;
const COMPARISONS = [SyntaxKind.EqualsEqualsEqualsToken, SyntaxKind.ExclamationEqualsEqualsToken];
const SEARCHES = /\.(startsWith|endsWith|includes|indexOf|replace|replaceAll|split)$/;

function isMessage(pattern: string, path: string): boolean {
  if (ALL_MESSAGES.test(path)) {
    return pattern.includes(" ") && HAS_WORDS.test(pattern);
  }
  const isShaped = SHAPES.some((shape) => shape.test(pattern));
  return isShaped && HAS_WORDS.test(pattern) && !pattern.includes("\n") && !pattern.includes("}{");
}

/** A phrase that another file puts into a sentence has no shape to tell it by, so its type is `English`. */
function isMarkedPhrase(node: Node, pattern: string, checker: Checker): boolean {
  return /^\S+ .*[a-z]/.test(pattern) && expectsEnglish(node, checker);
}

/** One word has no shape either, so it is told by where it stands: as a reason, or in a table of them. */
function isReason({ parent }: Node): boolean {
  if (is.isPropertyAssignment(parent) || is.isVariableDeclaration(parent)) {
    const isInTable = is.isPropertyAssignment(parent) && isReason(parent.parent);
    return /^reason$|Reasons$/.test(parent.name.getText()) || isInTable;
  }
  return (is.isConditionalExpression(parent) || is.isAsExpression(parent)) && isReason(parent);
}

/** A command's spec describes an agent's call. Overview's feed shows that, and an approval asks it. */
function callDescriptions(node: Node, checker: Checker): ReadonlyArray<string> {
  const isDescription = is.isPropertyAssignment(node) && node.name.getText() === "describe";
  if (!isDescription || !is.isArrowFunction(node.initializer)) {
    return [];
  }
  return wordingsOf(node.initializer.body, checker).flatMap((wording) => [wording, `${wording}?`]);
}

/** The log is in English, and so are the descriptions in a schema. What is looked for is another program's. */
function isForOthers(node: Node): boolean {
  if (is.isCallExpression(node)) {
    return /^(Effect\.log\w*|console\.\w+)$/.test(node.expression.getText());
  }
  if (is.isVariableDeclaration(node)) {
    return /(REMINDER|_PREFIX)$/.test(node.name.getText());
  }
  const { parent } = node;
  if (literalText(node) !== undefined && is.isBinaryExpression(parent)) {
    return COMPARISONS.includes(parent.operatorToken.kind);
  }
  if (literalText(node) !== undefined && is.isCallExpression(parent) && parent.arguments[0] === node) {
    return SEARCHES.test(parent.expression.getText());
  }
  return is.isPropertyAssignment(node) && node.name.getText() === "description";
}

/** A phrase that is one of `ofWindow` is translated there. */
export function hostMessages(ofWindow: Strings): Strings {
  // A loop's card has the slice's id before them.
  const steps = Object.values(STEP_WORDS).flatMap((words) => [words, `{0}: ${words}`]);
  const messages: Strings = new Map(steps.map((words) => [words, "the steps of the loop"]));
  forEachFile("tsconfig.json", ({ path, source, checker }) => {
    function visit(node: Node): void {
      if (isForOthers(node) || isPieceOfSentences(node, checker)) {
        return;
      }
      for (const pattern of wordingsOf(node, checker).map((wording) => wording.trim())) {
        const isWanted =
          isMessage(pattern, path) ||
          (IS_ONE_WORD.test(pattern) && isReason(node)) ||
          (!ofWindow.has(pattern) && isMarkedPhrase(node, pattern, checker));
        if (isWanted && !messages.has(pattern)) {
          messages.set(pattern, path);
        }
      }
      if (literalText(node) === undefined) {
        node.forEachChild(visit);
      }
    }

    function visitSpecs(node: Node): void {
      for (const description of callDescriptions(node, checker)) {
        messages.set(description, path);
      }
      node.forEachChild(visitSpecs);
    }

    if (COMMAND_SPECS.test(path)) {
      visitSpecs(source);
    }
    if (HOST_CODE.test(path) && !NEVER_IN_A_WINDOW.some((files) => files.test(path))) {
      visit(source);
    }
  });
  return messages;
}
