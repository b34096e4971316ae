/**
 * Finds imports by their look, which is quick, and copes with files that do not parse. A wrong
 * guess costs little: only an import that leads to a real folder or a known package counts.
 */
import { joinInside, parentOf, upwards } from "../paths.ts";
import { languageOf } from "./files.ts";

type Syntax = "script" | "python" | "go" | "rust";

const SYNTAXES = new Map<string | undefined, Syntax>([
  ["TypeScript", "script"],
  ["JavaScript", "script"],
  ["Vue", "script"],
  ["Svelte", "script"],
  ["Python", "python"],
  ["Go", "go"],
  ["Rust", "rust"],
]);

const SCRIPT_IMPORT = /(?:\bfrom\s*|\bimport\s*(?:\(\s*)?|\brequire\(\s*)["']([^"'\s]{1,300})["']/g;
const PYTHON_IMPORT = /^[ \t]*(?:from +([\w.]+) +import +(?:\(([^)]{0,2000})|(.*))|import +(.+))/gm;
const GO_IMPORTS = /^import\s*(?:\([^)]*|.*)/gm;
const RUST_PATH = /\b(?:crate::\{([^;]{0,2000})|(crate(?:::\w+)+)|use +(\w+))/g;
const COMMENT_LINE = /^[ \t]*(?:\/\/|\/?\*).*/gm;

export function hasReadableImports(file: string): boolean {
  return SYNTAXES.has(languageOf(file));
}

function firstWords(list: string): string[] {
  return list.split(",").flatMap((item) => /[\w.]+/.exec(item)?.[0] ?? []);
}

export function importsIn(file: string, source: string): string[] {
  const text = source.replace(COMMENT_LINE, "");
  switch (SYNTAXES.get(languageOf(file))) {
    case "script":
      return [...text.matchAll(SCRIPT_IMPORT)].map(([, specifier = ""]) => specifier);
    case "python":
      return [...text.matchAll(PYTHON_IMPORT)].flatMap(([, module, bracketed, names = "", modules = ""]) =>
        module === undefined
          ? firstWords(modules)
          : firstWords(`${bracketed ?? names.replace("*", "all")}`).map(
              (name) => `${module.replace(/(?<=\w)$/, ".")}${name}`,
            ),
      );
    case "go":
      return (
        text
          .match(GO_IMPORTS)
          ?.join()
          .match(/"[^"\s]+"/g) ?? []
      ).map((quoted) => quoted.slice(1, -1));
    case "rust":
      return [...text.replaceAll("use crate", "crate").matchAll(RUST_PATH)].flatMap(
        ([, group, path, crate = ""]) =>
          group === undefined ? [path ?? crate] : firstWords(group).map((name) => `crate::${name}`),
      );
    case undefined:
      return [];
  }
}

export interface Surroundings {
  /** The folder of the package that holds the file. */
  readonly root: string;
  /** Each Go module's folder, by its name. */
  readonly goModules: ReadonlyMap<string, string>;
  isFolder(path: string): boolean;
}

/** A path inside the source, which may lack its ending, or else the name of a package. */
export type Target = { readonly path: string | undefined } | { readonly packageName: string };

/** The first of the roots under which the path starts with a real folder. */
function underRoots(
  path: string,
  roots: ReadonlyArray<string>,
  { isFolder }: Surroundings,
): string | undefined {
  const [first = ""] = path.split("/");
  const root = roots.find((candidate) => isFolder(joinInside(candidate, first) ?? ""));
  return root === undefined ? undefined : joinInside(root, path);
}

export function resolveImport(file: string, specifier: string, around: Surroundings): Target {
  const roots = [`${around.root}/src`, around.root];
  switch (SYNTAXES.get(languageOf(file))) {
    case "python": {
      const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
      const path = specifier.slice(dots).replaceAll(".", "/");
      if (dots > 0) {
        return { path: joinInside(parentOf(file), "../".repeat(dots - 1) + path) };
      }
      const local = underRoots(path, roots, around);
      return local === undefined ? { packageName: path.split("/")[0] ?? "" } : { path: local };
    }
    case "go": {
      const module = upwards(specifier).find((name) => around.goModules.has(name));
      return module === undefined
        ? { packageName: specifier }
        : { path: joinInside(around.goModules.get(module) ?? ".", `.${specifier.slice(module.length)}`) };
    }
    case "rust":
      return specifier.startsWith("crate::")
        ? { path: joinInside(around.root, specifier.replace("crate", "src").replaceAll("::", "/")) }
        : { packageName: specifier };
    default: {
      const aliased = /^(?:[@~]\/|#|src\/)(.+)/.exec(specifier)?.[1];
      if (aliased !== undefined) {
        return { path: underRoots(aliased, roots, around) };
      }
      return specifier.startsWith(".")
        ? { path: joinInside(parentOf(file), specifier) }
        : { packageName: /^(?:@[^/]*\/)?[^/]*/.exec(specifier)?.[0] ?? "" };
    }
  }
}
