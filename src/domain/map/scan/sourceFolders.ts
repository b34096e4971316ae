/** The main source folders of one package, as parts. */

import { capitalize } from "effect/String";
import type { PartKind } from "../model.ts";
import { lastName, parentOf, upwards } from "../paths.ts";
import { isProductCode, isSampleFolder, mainLanguage } from "./files.ts";
import { type IsMapped, pathKey, type Sketch } from "./sketch.ts";
import type { Survey } from "./survey.ts";

/** A folder shows its own folders once it has this many files of code, by how deep it is. */
const FILES_TO_OPEN = [12, 36];
const MOST_CHILDREN = 60;

/** From this many folders, a package is drawn in tiers. */
const FOLDERS_FOR_TIERS = 8;

/** These only wrap code, so what is in them is shown in their place. */
const WRAPPER = /^(?:src|source|sources|internal|pkg|cmd)$/i;
const ENTRY_FILE = /^(?:main\.\w+|__main__\.py|index\.html)$/;
const SERVER_NAME = /^(?:host|server|api|backend|worker|daemon)$/i;
const INITIALS = /^(?:ai|api|ci|cli|db|e2e|gui|http|io|k8s|mcp|rpc|sdk|sql|ssh|tui|ui)$/i;

/** Folders at the top of a repository that stand beside the product. */
const SUPPORT: ReadonlyArray<readonly [RegExp, PartKind, string]> = [
  [/^(?:docs?|documentation|adrs?|rfcs)$/i, "document", "Documentation."],
  [
    /^(?:infra|infrastructure|deploy|deployments?|terraform|k8s|kubernetes|helm|charts|ansible|ops)$/i,
    "infrastructure",
    "How it is deployed.",
  ],
  [
    /^(?:scripts?|tools|tooling|hack|bench(?:es|marks?)?)$/i,
    "infrastructure",
    "Scripts that build and maintain it.",
  ],
  [/^(?:tests?|specs?|e2e)$/i, "component", "Tests."],
];

interface Folder {
  readonly path: string;
  /** Of all the folders inside it too. */
  readonly code: string[];
  readonly children: Folder[];
}

const SPELLED_OUT = new Map([
  ["src", "source"],
  ["test", "tests"],
]);

export function titleOf(name: string): string {
  const words = (SPELLED_OUT.get(name) ?? name).split(/[-_ ]+/).filter(Boolean);
  const title = words.map((word) => (INITIALS.test(word) ? word.toUpperCase() : word)).join(" ") || name;
  return capitalize(title);
}

function treeOf(root: string, code: ReadonlyArray<string>): Folder {
  const top: Folder = { path: root, code: [], children: [] };
  const folders = new Map([[root, top]]);
  for (const file of code) {
    const above = upwards(parentOf(file));
    for (const path of above.slice(0, above.indexOf(root) + 1).reverse()) {
      const folder = folders.get(path) ?? { path, code: [], children: [] };
      if (!folders.has(path)) {
        folders.set(path, folder);
        folders.get(parentOf(path))?.children.push(folder);
      }
      folder.code.push(file);
    }
  }
  return top;
}

function isSupport(name: string): boolean {
  return (
    SUPPORT.some(([pattern]) => pattern.test(name)) || isSampleFolder(name) || /^(?:bin|\..*)$/.test(name)
  );
}

/** A package such as `scripts/release` or `docs` is no part of the product. */
function isInSupport(path: string): boolean {
  const [top = ""] = path.split("/");
  return isSupport(top);
}

/** A folder's children, without wrappers such as `src`, or the lone `shop` of a Python project. */
function unwrapped(children: ReadonlyArray<Folder>): Folder[] {
  const isWrapper = (child: Folder) =>
    child.children.length > 0 && (children.length === 1 || WRAPPER.test(lastName(child.path)));
  return children.flatMap((child) => {
    const inner = isWrapper(child) ? unwrapped(child.children) : [];
    return inner.length > 1 || (inner.length === 1 && WRAPPER.test(lastName(child.path))) ? inner : [child];
  });
}

/** The names of its files, by which a folder is known again after a rename. */
function contentKey(source: string, { code }: Folder): string[] {
  const names = code.slice(0, 6).map(lastName);
  return names.length > 1 ? [`${source}:holds:${names.join("/")}`] : [];
}

export interface Package {
  readonly sketch: Sketch;
  readonly root: string;
  /** Without those of the packages inside it. */
  readonly files: ReadonlyArray<string>;
}

export class SourceFolders {
  private readonly survey: Survey;
  private readonly isMapped: IsMapped;
  private readonly fileSet: ReadonlySet<string>;

  constructor(survey: Survey, isMapped: IsMapped) {
    this.survey = survey;
    this.isMapped = isMapped;
    this.fileSet = new Set(survey.files);
  }

  /** `all` is every package of the repository, this one too. */
  of(
    { sketch, root, files }: Package,
    all: ReadonlyArray<Package>,
  ): { product: Sketch[]; support: Sketch[] } {
    const tree = treeOf(root, files.filter(isProductCode));
    const main = this.largest(unwrapped(tree.children.filter(({ path }) => !isSupport(lastName(path)))));
    const isWorthShowing = root === "." || main.length > 1 || main.some(({ path }) => this.wasMapped(path));
    const product = isWorthShowing ? main.flatMap((folder) => this.sketchFolder(folder, sketch, 0)) : [];
    const support = root === "." ? this.supportFolders(sketch, files) : [];

    const top = product.filter(({ parent }) => parent === sketch);
    const programs = top.filter(({ fields }) => fields.kind !== "component");
    const modules = top.filter((part) => !programs.includes(part));
    const isWholeProduct =
      root === "." && all.every((other) => other.root === "." || isInSupport(other.root));
    const isTiered =
      isWholeProduct && (top.length >= FOLDERS_FOR_TIERS || this.isMapped(this.tierKey(root, "Core")));
    const tiers = [
      ...(isTiered ? this.tier(root, "Entry points", "The programs that are started.", programs) : []),
      ...(isTiered ? this.tier(root, "Core", "The code that the programs are made of.", modules) : []),
    ];
    const aside =
      isTiered || all.length > 1
        ? this.tier(root, "Support", "What stands beside the product.", support)
        : [];
    return { product: [...tiers, ...product], support: [...aside, ...support] };
  }

  private wasMapped(path: string): boolean {
    return this.isMapped(pathKey(this.survey.source.id, path));
  }

  private largest(folders: ReadonlyArray<Folder>): Folder[] {
    const bySize = folders.toSorted((first, second) => second.code.length - first.code.length);
    const kept = new Set(bySize.slice(0, MOST_CHILDREN));
    return folders.filter((folder) => kept.has(folder) || this.wasMapped(folder.path));
  }

  private kindOf({ path, code }: Folder): PartKind {
    const hasEntry =
      this.fileSet.has(`${path}/index.html`) ||
      code.some((file) => parentOf(file) === path && ENTRY_FILE.test(lastName(file)));
    if (!hasEntry) {
      return "component";
    }
    return SERVER_NAME.test(lastName(path)) ? "service" : "app";
  }

  private sketchFolder(folder: Folder, parent: Sketch, depth: number): Sketch[] {
    const source = this.survey.source.id;
    const sketch: Sketch = {
      keys: [pathKey(source, folder.path), ...contentKey(source, folder)],
      parent,
      fields: {
        name: titleOf(lastName(folder.path)),
        kind: depth === 0 ? this.kindOf(folder) : "component",
        technology: mainLanguage(folder.code),
        folder: source,
        paths: [folder.path],
      },
    };

    const children = this.largest(unwrapped(folder.children));
    const isLarge =
      children.length > 1 && folder.code.length >= (FILES_TO_OPEN[depth] ?? Number.POSITIVE_INFINITY);
    const isOpen =
      isLarge || (depth < FILES_TO_OPEN.length && children.some(({ path }) => this.wasMapped(path)));
    return [
      sketch,
      ...(isOpen ? children.flatMap((child) => this.sketchFolder(child, sketch, depth + 1)) : []),
    ];
  }

  private supportFolders(parent: Sketch, files: ReadonlyArray<string>): Sketch[] {
    const source = this.survey.source.id;
    const sketchAt = (path: string, fields: Sketch["fields"]): Sketch => ({
      keys: [pathKey(source, path)],
      parent,
      fields: { ...fields, folder: source, paths: [path] },
    });

    const byFolder = Map.groupBy(
      files.filter((file) => file.includes("/")),
      (file) => file.split("/")[0] ?? "",
    );
    const named = [...byFolder].flatMap(([name, inside]) => {
      const [, kind, summary] = SUPPORT.find(([pattern]) => pattern.test(name)) ?? [];
      const isTerraform = kind === "infrastructure" && inside.some((file) => file.endsWith(".tf"));
      const technology = isTerraform ? "Terraform" : kind === "document" ? "" : mainLanguage(inside);
      return kind && summary ? [sketchAt(name, { name: titleOf(name), kind, summary, technology })] : [];
    });

    const workflows = ".github/workflows";
    const checks = { name: "CI", kind: "infrastructure", technology: "GitHub Actions" } as const;
    return [...named, ...(this.survey.folders.has(workflows) ? [sketchAt(workflows, checks)] : [])];
  }

  private tierKey(root: string, name: string): string {
    return `${this.survey.source.id}:tier:${root}:${name}`;
  }

  /** Moves the members into a new area, if there are enough for one. */
  private tier(root: string, name: string, summary: string, members: ReadonlyArray<Sketch>): Sketch[] {
    const key = this.tierKey(root, name);
    const [first] = members;
    if (first === undefined || (members.length < 2 && !this.isMapped(key))) {
      return [];
    }
    const area: Sketch = {
      keys: [key],
      parent: first.parent,
      fields: { name, kind: "area", summary, folder: this.survey.source.id },
    };
    for (const member of members) {
      member.parent = area;
    }
    return [area];
  }
}
