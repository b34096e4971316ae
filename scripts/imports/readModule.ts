import { type Node, parseSync, Visitor } from "oxc-parser";

interface Mention {
  readonly text: string;
  readonly line: number;
}

interface StringMention extends Mention {
  /** It is compared with, or stored as, something whose name has "agent" in it. */
  readonly isAboutAgent: boolean;
}

export interface Module {
  /** Every specifier: static, dynamic, re-exported, required and type-only. */
  readonly imports: ReadonlyArray<Mention>;
  /** String literals, and the names of object keys. */
  readonly strings: ReadonlyArray<StringMention>;
  readonly errors: ReadonlyArray<string>;
}

export function readModule(file: string, source: string): Module {
  const { program, errors } = parseSync(file, source);
  const imports: Mention[] = [];
  const strings: Array<Mention & { start: number }> = [];
  const aboutAgents = new Set<number>();

  const lineOf = (node: Node) => source.slice(0, node.start).split("\n").length;
  const addImport = (node: Node | null | undefined) => {
    const text = node ? constantText(node) : null;
    if (node && text !== null) {
      imports.push({ text, line: lineOf(node) });
    }
  };
  const addString = (node: Node, text = constantText(node)) => {
    if (text !== null) {
      strings.push({ text, line: lineOf(node), start: node.start });
    }
  };
  const relate = (subject: Node, ...values: Array<Node | null | undefined>) => {
    if (/agent/i.test(source.slice(subject.start, subject.end))) {
      for (const value of values) {
        aboutAgents.add(value?.start ?? -1);
      }
    }
  };

  new Visitor({
    ImportDeclaration: (node) => addImport(node.source),
    ExportAllDeclaration: (node) => addImport(node.source),
    ExportNamedDeclaration: (node) => addImport(node.source),
    ImportExpression: (node) => addImport(node.source),
    TSImportType: (node) => addImport(node.source),
    Literal: (node) => addString(node),
    TemplateLiteral: (node) => addString(node),
    CallExpression(node) {
      if (node.callee.type === "Identifier" && node.callee.name === "require") {
        addImport(node.arguments[0]);
      }
      relate(node.callee, ...node.arguments);
    },
    Property(node) {
      if (node.key.type === "Identifier" && !node.computed) {
        addString(node.key, node.key.name);
      }
      if (!node.shorthand) {
        relate(node.key, node.value);
      }
    },
    BinaryExpression(node) {
      relate(node.left, node.right);
      relate(node.right, node.left);
    },
    VariableDeclarator: (node) => relate(node.id, node.init),
    SwitchStatement: (node) => relate(node.discriminant, ...node.cases.map((branch) => branch.test)),
  }).visit(program);

  return {
    imports,
    strings: strings.map(({ start, ...mention }) => ({ ...mention, isAboutAgent: aboutAgents.has(start) })),
    errors: errors.map((error) => error.message),
  };
}

function constantText(node: Node): string | null {
  if (node.type === "TemplateLiteral" && node.quasis.length === 1) {
    return node.quasis[0]?.value.cooked ?? null;
  }
  return node.type === "Literal" && typeof node.value === "string" ? node.value : null;
}
