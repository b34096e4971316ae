/** Biome, the compiler on every tsconfig, import rules, translations and docs. All of them run, whichever fail. */
import { spawnSync } from "node:child_process";
import { basename, join } from "node:path";
import { listFiles } from "./build/fingerprint.ts";
import { projectRoot } from "./build/paths.ts";

const biome = join(projectRoot, "node_modules", "@biomejs", "biome", "bin", "biome");
const tsc = join(projectRoot, "node_modules", "typescript", "bin", "tsc");
const projects = listFiles(projectRoot, ["tsconfig.json", "src"]).filter(
  (file) => basename(file) === "tsconfig.json",
);

const checks = [
  { name: "Biome", words: [biome, "check", "--error-on-warnings", "."] },
  ...projects.map((project) => ({ name: `tsc on ${project}`, words: [tsc, "--project", project] })),
  { name: "Import rules", words: [join("scripts", "checkImports.ts")] },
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
