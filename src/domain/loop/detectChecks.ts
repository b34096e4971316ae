/** The commands that tell whether a project is sound, from the files at its top. Quick ones come first. */
import { parseJsonc, plainValue } from "../config/jsonc.ts";
import { tableOf } from "../map/scan/manifest.ts";

export interface ProjectTop {
  readonly names: ReadonlySet<string>;
  /** Those of `READ_FOR_CHECKS` that are there. */
  readonly texts: ReadonlyMap<string, string>;
}

export const READ_FOR_CHECKS: ReadonlyArray<string> = [
  "package.json",
  "composer.json",
  "pyproject.toml",
  "setup.cfg",
  "tox.ini",
  "requirements.txt",
  "requirements-dev.txt",
  "Makefile",
  "makefile",
  "GNUmakefile",
  "justfile",
  "Justfile",
];

const LOCKFILES: ReadonlyArray<readonly [string, string]> = [
  ["pnpm-lock.yaml", "pnpm"],
  ["yarn.lock", "yarn"],
  ["bun.lock", "bun"],
  ["bun.lockb", "bun"],
];

/** The first of each row that a project has. */
const SCRIPTS = [
  ["typecheck", "type-check", "check-types", "check:types", "tsc"],
  ["lint"],
  ["check"],
  ["test:ci", "test:run", "test", "test:unit"],
];

/** A script that never ends, rewrites files, or is npm's placeholder. */
const NO_CHECK = /--watch(?:All)?(?!=false|All)\b|\bnodemon\b|--(?:fix|write)\b|no test specified/;

function manifestIn(text: string | undefined): Readonly<Record<string, unknown>> {
  const { root } = parseJsonc(text ?? "");
  return tableOf(root && plainValue(root));
}

function nodeChecks({ names, texts }: ProjectTop): ReadonlyArray<string> {
  const manifest = manifestIn(texts.get("package.json"));
  const scripts = tableOf(manifest.scripts);
  const named = typeof manifest.packageManager === "string" ? manifest.packageManager : "";
  const declared = /^(?:npm|pnpm|yarn|bun)\b/.exec(named)?.[0];
  const manager = declared ?? LOCKFILES.find(([name]) => names.has(name))?.[1] ?? "npm";

  const isCheck = (name: string): boolean =>
    typeof scripts[name] === "string" && !NO_CHECK.test(scripts[name]);
  const found = SCRIPTS.flatMap((row) => row.find(isCheck) ?? []);
  const chosen = found.length === 0 ? ["build"].filter(isCheck) : found;
  // `bun test` is Bun's own runner, and not the script.
  const commands = chosen.map((name) =>
    name === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${name}`,
  );

  const packages = { ...tableOf(manifest.dependencies), ...tableOf(manifest.devDependencies) };
  const checksTypes = chosen.some(
    (name) => SCRIPTS[0]?.includes(name) || name === "check" || /\btsc\b/.test(String(scripts[name])),
  );
  const runner = { npm: "npx", bun: "bunx" }[manager] ?? manager;
  const needsTsc = names.has("tsconfig.json") && "typescript" in packages && !checksTypes;
  return needsTsc ? [`${runner} tsc --noEmit`, ...commands] : commands;
}

function pythonChecks({ names, texts }: ProjectTop): ReadonlyArray<string> {
  const files = ["pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt"];
  const said = files.map((name) => texts.get(name) ?? "").join("\n");
  const uses = (tool: string, ...own: string[]): boolean =>
    new RegExp(String.raw`\b${tool}\b`).test(said) || own.some((name) => names.has(name));
  const isPython = [...files, "setup.py"].some((name) => names.has(name));
  const manager = ["uv", "poetry", "pdm"].find((name) => names.has(`${name}.lock`));

  const tests = uses("pytest", "pytest.ini", "conftest.py") || (isPython && names.has("tests"));
  const commands = [
    uses("ruff", "ruff.toml", ".ruff.toml") ? ["ruff check ."] : [],
    uses("mypy", "mypy.ini") ? ["mypy ."] : [],
    tests ? ["pytest"] : [],
    !tests && names.has("manage.py") ? ["python manage.py test"] : [],
  ];
  return commands.flat().map((command) => (manager === undefined ? command : `${manager} run ${command}`));
}

/** By the file that marks a kind of project. Of files with one key, the first that is there counts. */
const BY_FILE: ReadonlyArray<ReadonlyArray<readonly [RegExp, ...string[]]>> = [
  [[/^Cargo\.toml$/, "cargo test"]],
  [[/^go\.mod$/, "go vet ./...", "go test ./..."]],
  [[/^deno\.jsonc?$/, "deno lint", "deno test"]],
  [
    [/^gradlew$/, "./gradlew check"],
    [/^build\.gradle(?:\.kts)?$/, "gradle check"],
    [/^mvnw$/, "./mvnw -B test"],
    [/^pom\.xml$/, "mvn -B test"],
  ],
  [[/\.(?:slnx?|csproj|fsproj)$/, "dotnet test"]],
  [[/^mix\.exs$/, "mix test"]],
  [[/^Package\.swift$/, "swift test"]],
  [[/^build\.zig$/, "zig build test"]],
  [
    [/^\.rspec$/, "bundle exec rspec"],
    [/^Rakefile$/, "bundle exec rake test"],
  ],
];

function otherChecks({ names, texts }: ProjectTop): ReadonlyArray<string> {
  const byFile = BY_FILE.flatMap((kind) => {
    const [, ...commands] = kind.find(([pattern]) => [...names].some((name) => pattern.test(name))) ?? [];
    return commands;
  });
  const hasPhpTests = "test" in tableOf(manifestIn(texts.get("composer.json")).scripts);
  return hasPhpTests ? [...byFile, "composer test"] : byFile;
}

/** A Makefile mostly wraps the tools above, so it counts only where none was found. */
function recipeChecks({ texts }: ProjectTop): ReadonlyArray<string> {
  return [...texts].flatMap(([name, text]) => {
    const program = /makefile$/i.test(name) ? "make" : /^justfile$/i.test(name) ? "just" : undefined;
    const targets = ["lint", "check", "test"].filter((target) =>
      new RegExp(`^${target} *:(?!=)`, "m").test(text),
    );
    return program === undefined ? [] : targets.map((target) => `${program} ${target}`);
  });
}

export function detectChecks(top: ProjectTop): ReadonlyArray<string> {
  const found = [...nodeChecks(top), ...pythonChecks(top), ...otherChecks(top)];
  return found.length > 0 ? found : recipeChecks(top);
}
