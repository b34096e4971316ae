/** Each reader throws if its file does not parse. */
import { type ParseError, parse as parseJson, printParseErrorCode } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { type Dependency, type Manifest, manifestOf, tableOf, textOf, textsOf } from "./manifest.ts";
import { readPipfile, readPyproject, readRequirements, readSetup } from "./readPython.ts";
import { parseYamlTables } from "./yaml.ts";

function npmDependencies(table: unknown, onlyToBuild: boolean): Dependency[] {
  return Object.entries(tableOf(table)).map(([name, range]) => ({
    name: /^(?:npm|workspace):(@?[^@]+)@/.exec(textOf(range))?.[1] ?? name,
    path: /^(?:file:|link:|portal:|workspace:(?=\.))(.+)/.exec(textOf(range))?.[1],
    onlyToBuild,
  }));
}

/** Bun allows comments and trailing commas. */
function readPackageJson(text: string): Manifest {
  const errors: ParseError[] = [];
  const json = tableOf(parseJson(text, errors, { allowTrailingComma: true }));
  const [error] = errors;
  if (error !== undefined) {
    throw new Error(
      `${printParseErrorCode(error.error)} at line ${text.slice(0, error.offset).split("\n").length}`,
    );
  }

  const members = textsOf(tableOf(json.workspaces).packages ?? json.workspaces);
  const dependencies = [
    ...[json.dependencies, json.optionalDependencies, json.peerDependencies].flatMap((table) =>
      npmDependencies(table, false),
    ),
    ...npmDependencies(json.devDependencies, true),
  ];
  return manifestOf("npm", {
    isPackage: textOf(json.name) !== "" || dependencies.length > 0,
    name: textOf(json.name),
    description: textOf(json.description),
    dependencies,
    members,
    isProgram: json.bin !== undefined,
  });
}

function readPnpmWorkspace(text: string): Manifest {
  const members = parseYamlTables(text).flatMap(({ packages }) => textsOf(packages));
  return manifestOf("npm", { isPackage: false, members });
}

function cargoDependencies(table: unknown, onlyToBuild: boolean): Dependency[] {
  return Object.entries(tableOf(table)).map(([name, details]) => ({
    name: textOf(tableOf(details).package) || name,
    path: textOf(tableOf(details).path) || undefined,
    onlyToBuild,
  }));
}

function readCargoToml(text: string): Manifest {
  const toml = parseToml(text);
  const workspace = tableOf(toml.workspace);
  const sections = [toml, ...Object.values(tableOf(toml.target)).map(tableOf)];
  return manifestOf("cargo", {
    isPackage: toml.package !== undefined,
    name: textOf(tableOf(toml.package).name),
    description: textOf(tableOf(toml.package).description),
    dependencies: sections.flatMap((section) => [
      ...cargoDependencies(section.dependencies, false),
      ...cargoDependencies(section["dev-dependencies"], true),
      ...cargoDependencies(section["build-dependencies"], true),
    ]),
    members: [...textsOf(workspace.members), ...textsOf(workspace.exclude).map((glob) => `!${glob}`)],
    isProgram: toml.bin !== undefined,
  });
}

/** The words of each use of a directive, alone on its line or in a block. */
function goDirectives(text: string, directive: string): string[][] {
  const uses = new RegExp(String.raw`^[ \t]*${directive}\b[ \t]*(?:\(([^)]*)|(.*))`, "gm");
  const direct = text.replace(/^.*\/\/ indirect.*$/gm, "").replace(/\/\/.*/g, "");
  return [...direct.matchAll(uses)]
    .flatMap(([, block, line = ""]) => (block ?? line).split("\n"))
    .map((line) => line.match(/[^\s"`]+/g) ?? [])
    .filter((words) => words.length > 0);
}

function readGoMod(text: string): Manifest {
  const name = goDirectives(text, "module")[0]?.[0];
  if (name === undefined) {
    throw new Error("it has no module line");
  }
  const replacements = new Map(goDirectives(text, "replace").map((words) => [words[0], words.at(-1)]));
  const dependencies = goDirectives(text, "require").map(([required = ""]) => {
    const replacement = replacements.get(required);
    return {
      name: required,
      path: replacement?.startsWith(".") ? replacement : undefined,
      onlyToBuild: false,
    };
  });
  return manifestOf("go", { name, dependencies });
}

function readGoWork(text: string): Manifest {
  return manifestOf("go", { isPackage: false, members: goDirectives(text, "use").flat() });
}

/** By file name in lower case. Of several in one folder, the earlier one names the package. */
export const manifestReaders: ReadonlyMap<string, (text: string) => Manifest> = new Map([
  ["cargo.toml", readCargoToml],
  ["go.mod", readGoMod],
  ["go.work", readGoWork],
  ["pyproject.toml", readPyproject],
  ["setup.cfg", readSetup],
  ["setup.py", readSetup],
  ["package.json", readPackageJson],
  ["pnpm-workspace.yaml", readPnpmWorkspace],
  ["pipfile", readPipfile],
  ["requirements.txt", readRequirements],
]);
