/** Asks the compiler which strings can reach `t`, and finds words in the page that would never reach it. */
import { type Expression, type Node, SyntaxKind } from "typescript/ast";
import * as is from "typescript/ast/is";
import { expectsEnglish, isEnglish, membersOf } from "./english.ts";
import { forEachFile, type ProjectFile, type Strings } from "./project.ts";

export interface Found {
  readonly strings: Strings;
  readonly faults: string[];
}

/** The functions that translate, and which of their arguments. */
const TRANSLATING: Readonly<Record<string, ReadonlyArray<number>>> = { t: [0], countWords: [1, 2] };
const SPOKEN_ATTRIBUTES = /^(aria-(label|description|roledescription)|alt|label|placeholder|text|title)$/;
/** Two letters in a row, so that the name of a key or a unit is no word. */
const HAS_WORDS = /\p{L}{2}/u;
const TAKES_LOCALE =
  /\.toLocale(Date|Time)?String$|^(Intl\.\w+Format|format(Tokens|Cost|Bytes)|describeDuration)$/;
const HOLDS_CODE = /^<(code|kbd|pre)\b| translate=\{false\}/;
const SAME_IN_EVERY_LANGUAGE = /^([Ee]mber|GitHub|Linear|Esc|Enter|Tab|~\/\S+)$/;

function isInFunction(node: Node): boolean {
  const kinds = [
    ...[SyntaxKind.ArrowFunction, SyntaxKind.FunctionDeclaration, SyntaxKind.FunctionExpression],
    ...[SyntaxKind.MethodDeclaration, SyntaxKind.GetAccessor, SyntaxKind.ClassDeclaration],
  ];
  return node.parent !== undefined && (kinds.includes(node.parent.kind) || isInFunction(node.parent));
}

function isCode(node: Node): boolean {
  const { parent } = node;
  if (parent === undefined) {
    return false;
  }
  return (is.isJsxElement(parent) && HOLDS_CODE.test(parent.openingElement.getText())) || isCode(parent);
}

function searchFile({ path: file, source, checker }: ProjectFile, { strings, faults }: Found): void {
  const add = (text: string) => HAS_WORDS.test(text) && !strings.has(text) && strings.set(text, file);
  const fault = (node: Node, what: string) => {
    faults.push(`${file}:${source.getLineAndCharacterOfPosition(node.getStart()).line + 1}: ${what}`);
  };

  function checkArgument(argument: Expression): void {
    if (is.isConditionalExpression(argument)) {
      checkArgument(argument.whenTrue);
      checkArgument(argument.whenFalse);
      return;
    }
    for (const type of membersOf(checker.getTypeAtLocation(argument))) {
      if (type.isStringLiteralType()) {
        add(type.value);
      } else if (!isEnglish(type)) {
        fault(argument, "this could be any string. Give it the type `English`, or use `tReceived`");
      }
    }
  }

  function checkBareWords(node: Node, text: string): void {
    if (HAS_WORDS.test(text) && !SAME_IN_EVERY_LANGUAGE.test(text.trim())) {
      fault(node, `"${text.trim()}" does not go through \`t\``);
    }
  }

  function checkCall(node: Node, callee: string, words: ReadonlyArray<Expression>): void {
    const translated = Object.hasOwn(TRANSLATING, callee) ? TRANSLATING[callee] : undefined;
    for (const argument of words.filter((_, index) => translated?.includes(index))) {
      checkArgument(argument);
    }
    if (translated && !isInFunction(node)) {
      fault(node, "this is translated once, as the page loads. Translate it where it is shown");
    }
    const hasLocale = words.some((word) => word.getText().includes("locale"));
    if (TAKES_LOCALE.test(callee) && file.startsWith("src/ui/") && !hasLocale) {
      fault(node, "give this `locale.value`");
    }
  }

  function visit(node: Node): void {
    if (is.isStringLiteral(node) || is.isNoSubstitutionTemplateLiteral(node)) {
      const isKey = is.isPropertyAssignment(node.parent) && node.parent.name === node;
      if (HAS_WORDS.test(node.text) && !isKey && expectsEnglish(node, checker)) {
        add(node.text);
      } else if (is.isJsxAttribute(node.parent) && SPOKEN_ATTRIBUTES.test(node.parent.name.getText())) {
        checkBareWords(node, node.text);
      }
    } else if (is.isJsxText(node) && !isCode(node)) {
      checkBareWords(node, node.text);
    } else if (is.isCallExpression(node) || is.isNewExpression(node)) {
      checkCall(node, node.expression.getText(), node.arguments ?? []);
    }
    node.forEachChild(visit);
  }

  visit(source);
}

export function windowStrings(): Found {
  const found: Found = { strings: new Map(), faults: [] };
  forEachFile("src/ui/tsconfig.json", (file) => searchFile(file, found));
  return found;
}
