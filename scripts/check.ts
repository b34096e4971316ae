/** Biome, the compiler, import rules, unused code, translations and docs. All of them run, whichever fail. */
import { spawnSync } from "node:child_process";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { listFiles } from "./build/fingerprint.ts";
import { projectRoot } from "./build/paths.ts";

const biome = fileURLToPath(import.meta.resolve("@biomejs/biome/bin/biome"));
const tsc = join(projectRoot, "node_modules", "typescript", "bin", "tsc");
const knip = join(projectRoot, "node_modules", "knip", "bin", "knip.js");
const projects = listFiles(projectRoot, ["tsconfig.json", "src"]).filter(
  (file) => basename(file) === "tsconfig.json",
);

const checks = [
  { name: "Biome", words: [biome, "check", "--error-on-warnings", "."] },
  ...projects.map((project) => ({ name: `tsc on ${project}`, words: [tsc, "--project", project] })),
  { name: "Import rules", words: [join("scripts", "checkImports.ts")] },
  { name: "Unused code", words: [knip, "--no-progress", "--treat-config-hints-as-errors"] },
  { name: "Code that only tests use", words: [knip, "--no-progress", "--production"] },
  { name: "Translations", words: [join("scripts", "strings.ts")] },
  { name: "Generated docs", words: [join("scripts", "docs.ts"), "--check"] },
];

for (const { name, words } of checks) {
  const { status } = spawnSync(process.execPath, words, { cwd: projectRoot, stdio: "inherit" });
  console.log(`${status === 0 ? "ok    " : "FAILED"} ${name}`);
  if (status !== 0) {
    process.exitCode = 1;
  }
}
