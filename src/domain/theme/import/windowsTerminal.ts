import * as Result from "effect/Result";
import { capitalize } from "effect/String";
import type { Node } from "jsonc-parser";
import { lineAt, membersOf, parseJsonc } from "../../config/jsonc.ts";
import { oneLine } from "../../text/oneLine.ts";
import type { Import, ImportedTheme, ImportProblem } from "./imported.ts";
import { readColor } from "./readColor.ts";

const NORMAL_KEYS = ["black", "red", "green", "yellow", "blue", "purple", "cyan", "white"];
const BRIGHT_KEYS = NORMAL_KEYS.map((key) => `bright${capitalize(key)}`);

/** Reads one scheme, a list of them, or a `settings.json`. A scheme without a name gets `fallbackName`. */
export function readWindowsTerminal(text: string, fallbackName: string): Import {
  const problemAt = (offset: number, message: string) => ({ line: lineAt(text, offset).line, message });
  // A scheme copied out of a list often brings the comma after it.
  const { root, syntaxError } = parseJsonc(text.trimEnd().replace(/,$/, ""));
  if (syntaxError) {
    return Result.fail(problemAt(syntaxError.offset, syntaxError.message));
  }

  const schemes = root ? findSchemes(root) : [];
  if (schemes.length === 0) {
    return Result.fail({
      message: "It holds no colour scheme. Windows Terminal keeps its built-in ones in defaults.json.",
    });
  }
  return Result.all(schemes.map((scheme) => readScheme(scheme, fallbackName, problemAt)));
}

function member(object: Node, name: string): Node | undefined {
  const spelled = (key: string) => key.toLowerCase().replace("magenta", "purple");
  return membersOf(object).findLast(({ key }) => spelled(key) === spelled(name))?.value;
}

function findSchemes(root: Node): ReadonlyArray<Node> {
  const list = root.type === "array" ? root : member(root, "schemes");
  if (list) {
    return list.type === "array" ? (list.children ?? []) : [];
  }
  return ["background", ...NORMAL_KEYS].some((key) => member(root, key)) ? [root] : [];
}

function readScheme(
  scheme: Node,
  fallbackName: string,
  problemAt: (offset: number, message: string) => ImportProblem,
): Result.Result<ImportedTheme, ImportProblem> {
  const name = oneLine(String(member(scheme, "name")?.value ?? "")) || fallbackName;

  const required = (key: string): Result.Result<string, ImportProblem> => {
    const node = member(scheme, key);
    if (node === undefined) {
      return Result.fail(
        problemAt(scheme.offset, `The scheme ${oneLine(name, 60)} has no "${key}". Add it.`),
      );
    }
    const color = node.type === "string" ? readColor(node.value) : undefined;
    return color === undefined
      ? Result.fail(problemAt(node.offset, `"${key}" is not a colour. Write it like "#1d1f21".`))
      : Result.succeed(color);
  };
  const optional = (key: string) => (member(scheme, key)?.value ? required(key) : Result.succeed(undefined));

  return Result.gen(function* () {
    const background = yield* required("background");
    const foreground = yield* required("foreground");
    const cursor = yield* optional("cursorColor");
    const selection = yield* optional("selectionBackground");
    const ansi = yield* Result.all([...NORMAL_KEYS, ...BRIGHT_KEYS].map(required));
    const palette = {
      background,
      foreground,
      ...(cursor && { cursor }),
      ...(selection && { selection }),
      ansi,
    };
    return { name, palette };
  });
}
