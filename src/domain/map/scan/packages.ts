/** A folder's repository, its packages and the areas that group them, as parts. */
import { oneLine } from "../../text/oneLine.ts";
import type { PartKind } from "../model.ts";
import { shortName } from "../namedSources.ts";
import { joinInside, lastName, parentOf, upwards } from "../paths.ts";
import { isProductCode, isSampleFolder, mainLanguage } from "./files.ts";
import { DEPLOYMENT_FILES, type Framework, frameworkOf } from "./known.ts";
import { type Dependency, type Manifest, packageKey } from "./manifest.ts";
import { type IsMapped, pathKey, type Sketch } from "./sketch.ts";
import { type Package, titleOf } from "./sourceFolders.ts";
import type { Survey } from "./survey.ts";

const SUMMARY_CHARACTERS = 400;
const PROGRAM_FILE = /^(?:src\/main\.rs|(?:cmd\/[^/]+\/)?main\.go|index\.html|manage\.py)$/;
const ECOSYSTEM_LANGUAGES = { npm: "JavaScript", cargo: "Rust", go: "Go", python: "Python" };

/** What the folder that holds a package says of it. */
const KIND_BY_FOLDER = new Map<string, PartKind>([
  ["apps", "app"],
  ["services", "service"],
  ["packages", "component"],
  ["libs", "component"],
]);

export interface FoundPackage extends Package {
  readonly manifests: ReadonlyArray<Manifest>;
}

function nameOf(manifests: ReadonlyArray<Manifest>): string | undefined {
  const named = manifests.find(({ name }) => name !== "");
  return named?.ecosystem === "go" ? lastName(named.name.replace(/\/v\d+$/, "")) : named?.name;
}

/** Front ends are bundled, so their frameworks are often listed for the build alone. A server's is not. */
function frameworkAmong(dependencies: ReadonlyArray<Dependency>): Framework | undefined {
  const toRun = frameworkOf(dependencies.filter(({ onlyToBuild }) => !onlyToBuild).map(({ name }) => name));
  const toBuild = frameworkOf(dependencies.map(({ name }) => name));
  return toRun ?? (toBuild?.kind === "service" ? undefined : toBuild);
}

function fieldsOf(
  survey: Survey,
  { root, files, manifests }: Omit<FoundPackage, "sketch">,
): Sketch["fields"] {
  const own = new Set(files.map((file) => (root === "." ? file : file.slice(root.length + 1))));
  const dependencies = manifests.flatMap((manifest) => manifest.dependencies);
  const framework = frameworkAmong(dependencies);
  const isProgram =
    manifests.some((manifest) => manifest.isProgram) || [...own].some((file) => PROGRAM_FILE.test(file));
  const isRepository = root === "." || survey.repositories.includes(root);
  const byPlace = KIND_BY_FOLDER.get(lastName(parentOf(root)));
  const byNature = framework?.kind ?? (isProgram && byPlace !== "service" ? "app" : undefined);
  const [first] = manifests;
  const language =
    mainLanguage(files.filter(isProductCode)) || (first ? ECOSYSTEM_LANGUAGES[first.ecosystem] : "");
  const isWorkspace = root === "." && survey.packages.size > 1;

  return {
    name: nameOf(manifests) ?? (root === "." ? shortName(survey.source) : lastName(root)),
    kind: isRepository ? "repo" : (byNature ?? byPlace ?? "component"),
    summary: oneLine(
      manifests.find(({ description }) => description !== "")?.description ?? "",
      SUMMARY_CHARACTERS,
    ),
    technology: isWorkspace ? "" : root === "." ? language : (framework?.name ?? language),
    folder: survey.source.id,
    paths: [root],
    deployment: DEPLOYMENT_FILES.find(([file]) => own.has(file))?.[1] ?? "",
  };
}

/** The folders that stand alone: the top, packages, repositories, and what Compose builds. */
function rootsOf(survey: Survey): string[] {
  const declared = new Set([".", ...survey.packages.keys()]);
  const built = survey.services.flatMap(({ codeFolders }) => {
    const isDeclared = codeFolders.some((folder) => folder !== "." && declared.has(folder));
    const context = codeFolders.at(-1);
    return isDeclared || context === undefined || !survey.folders.has(context) ? [] : [context];
  });
  const repositories = survey.repositories.filter((folder) => !isSampleFolder(folder));
  const depth = (folder: string) => upwards(folder).length;
  return [...new Set([...declared, ...repositories, ...built])].sort(
    (first, second) => depth(first) - depth(second),
  );
}

/** The top comes first. An area is a folder that holds several packages, such as `apps`. */
export function sketchPackages(
  survey: Survey,
  isMapped: IsMapped,
): { packages: FoundPackage[]; areas: Sketch[] } {
  const source = survey.source.id;
  const roots = new Set(rootsOf(survey));
  const filesByRoot = Map.groupBy(survey.files, (file) =>
    upwards(parentOf(file)).find((folder) => roots.has(folder)),
  );
  const siblings = Map.groupBy([...roots].slice(1), parentOf);
  const holders = new Map<string, Sketch>();
  const areas: Sketch[] = [];

  function holderOf(path: string): Sketch | null {
    if (path === ".") {
      return null;
    }
    const folder = parentOf(path);
    const key = `${source}:area:${folder}`;
    if (!holders.has(folder) && ((siblings.get(folder)?.length ?? 0) > 1 || isMapped(key))) {
      const fields = {
        name: titleOf(lastName(folder)),
        kind: "area" as const,
        folder: source,
        paths: [folder],
      };
      const area = { keys: [key], parent: holderOf(folder), fields };
      holders.set(folder, area);
      areas.push(area);
    }
    return holders.get(folder) ?? holderOf(folder);
  }

  const packages = [...roots].map((root) => {
    const found = { root, files: filesByRoot.get(root) ?? [], manifests: survey.packages.get(root) ?? [] };
    const names = found.manifests
      .filter(({ name }) => name !== "" && root !== ".")
      .map(({ ecosystem, name }) => `${source}:${packageKey(ecosystem, name)}`);
    const sketch = {
      keys: [pathKey(source, root), ...names],
      parent: holderOf(root),
      fields: fieldsOf(survey, found),
    };
    holders.set(root, sketch);
    return { ...found, sketch };
  });
  return { packages, areas };
}

/** The package that a dependency means: by its folder, or by its name, here before in any other source. */
export function dependencyFinder(all: ReadonlyArray<FoundPackage>) {
  const byPath = new Map(all.map((found) => [pathKey(found.sketch.fields.folder ?? "", found.root), found]));
  const named = all.flatMap((found) =>
    found.manifests
      .filter(({ name }) => name !== "")
      .map(({ ecosystem, name }) => ({ key: packageKey(ecosystem, name), found })),
  );
  const byName = Map.groupBy(named, ({ key }) => key);

  return (user: FoundPackage, { ecosystem }: Manifest, dependency: Dependency) => {
    const { folder } = user.sketch.fields;
    const path = dependency.path === undefined ? undefined : joinInside(user.root, dependency.path);
    const candidates = (byName.get(packageKey(ecosystem, dependency.name)) ?? []).map(({ found }) => found);
    const atPath = path === undefined ? undefined : byPath.get(pathKey(folder ?? "", path));
    return atPath ?? candidates.find(({ sketch }) => sketch.fields.folder === folder) ?? candidates[0];
  };
}
