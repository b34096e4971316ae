/**
 * Every way in which a text can come out. English puts a word into a sentence where other languages must
 * change the whole of it, so a value that is one of a few known phrases gives a sentence for each.
 */
import {
  type CallExpression,
  type Expression,
  type Node,
  SyntaxKind,
  type TemplateExpression,
} from "typescript/ast";
import * as is from "typescript/ast/is";
import type { Checker } from "typescript/sync";

/** Stands for a value until the values are numbered. */
const VALUE = "\0";
const MOST_PHRASES = 8;
/** What begins with a capital is a name, or a sentence that is translated by itself. */
const BEGINS_SMALL = /^$|^[ ,]*[a-z]+\b/;
const HAS_PROSE = /\b[a-z]{2,} | [a-z]{2,}\b/;
const ENDS_A_SENTENCE = /[.?!]$/;
const FALLBACKS = [SyntaxKind.QuestionQuestionToken, SyntaxKind.BarBarToken];

function phrasesByType(expression: Expression, checker: Checker): ReadonlyArray<string> {
  const type = checker.getTypeAtLocation(expression);
  const members = type.isUnionType() ? type.getTypes() : [type];
  const phrases = members.flatMap((member) => (member.isStringLiteralType() ? [member.value] : []));
  const isKnown = phrases.length === members.length && phrases.length <= MOST_PHRASES;
  const isOneName = phrases.length === 1 && !phrases[0]?.includes(" ");
  return isKnown && !isOneName && phrases.every((phrase) => BEGINS_SMALL.test(phrase)) ? phrases : [VALUE];
}

/** What a variable of the function around `place` was set to. */
function initializerOf(name: string, place: Node | undefined): Expression | undefined {
  if (place === undefined) {
    return undefined;
  }
  const statements = is.isBlock(place) ? place.statements.filter(is.isVariableStatement) : [];
  const declarations = statements.flatMap(({ declarationList }) => [...declarationList.declarations]);
  const declared = declarations.find((declaration) => declaration.name.getText() === name);
  return declared?.initializer ?? initializerOf(name, place.parent);
}

/** Undefined unless it holds part of a sentence. */
function piecesIn(initializer: Expression | undefined, checker: Checker): ReadonlyArray<string> | undefined {
  const choices = initializer === undefined ? [] : choicesOf(initializer, checker);
  const hasProse = choices.some((choice) => HAS_PROSE.test(choice));
  return hasProse && !choices.some((choice) => ENDS_A_SENTENCE.test(choice)) ? choices : undefined;
}

/** A variable that is there only to be put into sentences, which then have its words. */
export function isPieceOfSentences(node: Node, checker: Checker): boolean {
  if (!is.isVariableDeclaration(node) || !is.isIdentifier(node.name)) {
    return false;
  }
  const { text: name } = node.name;
  const scope = node.parent.parent.parent;
  const uses: Node[] = [];
  function findUses(inner: Node): void {
    if (is.isIdentifier(inner) && inner.text === name && inner.parent !== node) {
      uses.push(inner);
    }
    inner.forEachChild(findUses);
  }

  if (!is.isBlock(scope)) {
    return false;
  }
  findUses(scope);
  return (
    uses.every(({ parent }) => is.isTemplateSpan(parent)) && piecesIn(node.initializer, checker) !== undefined
  );
}

/** What the functions that word a part of a sentence can give. */
function phrasesOfCall({ expression, arguments: [, noun] }: CallExpression): string[] | undefined {
  const name = expression.getText();
  if (name === "counted" && noun !== undefined && is.isStringLiteral(noun)) {
    return [`1 ${noun.text}`, `${VALUE} ${noun.text}s`];
  }
  return name === "onMachine" ? ["", ` on ${VALUE}`] : undefined;
}

/** The phrase of `name ?? "an agent"`. */
function fallbackOf(expression: Expression): string | undefined {
  const hasFallback = is.isBinaryExpression(expression) && FALLBACKS.includes(expression.operatorToken.kind);
  const phrase = hasFallback ? literalText(expression.right) : undefined;
  return phrase !== undefined && BEGINS_SMALL.test(phrase) && HAS_PROSE.test(phrase) ? phrase : undefined;
}

function choicesOf(expression: Expression, checker: Checker): ReadonlyArray<string> {
  if (is.isConditionalExpression(expression)) {
    return [expression.whenTrue, expression.whenFalse].flatMap((branch) => choicesOf(branch, checker));
  }
  if (is.isTemplateExpression(expression)) {
    return fillings(expression, checker);
  }
  if (is.isStringLiteral(expression) || is.isNoSubstitutionTemplateLiteral(expression)) {
    return [expression.text];
  }

  if (is.isCallExpression(expression)) {
    return phrasesOfCall(expression) ?? phrasesByType(expression, checker);
  }

  const fallback = fallbackOf(expression);
  if (fallback !== undefined) {
    return [VALUE, fallback];
  }
  const initializer = is.isIdentifier(expression) ? initializerOf(expression.text, expression) : undefined;
  return piecesIn(initializer, checker) ?? phrasesByType(expression, checker);
}

function isInQuotes(start: string): boolean {
  return ["`", '"'].some((mark) => start.split(mark).length % 2 === 0);
}

function fillings(template: TemplateExpression, checker: Checker): ReadonlyArray<string> {
  let starts: ReadonlyArray<string> = [template.head.text];
  for (const { expression, literal } of template.templateSpans) {
    const choices = choicesOf(expression, checker);
    starts = starts.flatMap((start) =>
      (isInQuotes(start) ? [VALUE] : choices).map((choice) => start + choice + literal.text),
    );
  }
  return [...new Set(starts)];
}

/** Undefined unless it is a literal, or several with `+` between them. */
export function literalText(node: Node): string | undefined {
  if (is.isBinaryExpression(node) && node.operatorToken.kind === SyntaxKind.PlusToken) {
    const [left, right] = [literalText(node.left), literalText(node.right)];
    return left === undefined || right === undefined ? undefined : left + right;
  }
  return is.isStringLiteral(node) || is.isNoSubstitutionTemplateLiteral(node) ? node.text : undefined;
}

/** `{0}` stands for the first value, and so on. An agent's status rules write `$1` for it. */
export function wordingsOf(node: Node, checker: Checker): ReadonlyArray<string> {
  const literal = literalText(node);
  if (literal !== undefined) {
    return [literal.replace(/\$([1-9])/g, (_, group: string) => `{${Number(group) - 1}}`)];
  }
  if (!is.isTemplateExpression(node)) {
    return [];
  }
  return fillings(node, checker).map((wording) => {
    let values = 0;
    return wording.replaceAll(VALUE, () => `{${values++}}`);
  });
}
