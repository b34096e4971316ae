import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rm, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build as buildPage } from "vite";
import packageJson from "../package.json" with { type: "json" };
import { buildNodeBundles } from "./build/nodeBundles.ts";
import { distribution, projectRoot } from "./build/paths.ts";

await rm(distribution, { recursive: true, force: true });
await mkdir(distribution, { recursive: true });
await buildNodeBundles(distribution);

const pageConfig = join(projectRoot, "vite.config.ts");
if (existsSync(pageConfig)) {
  await buildPage({ configFile: pageConfig, logLevel: "warn", build: { outDir: join(distribution, "ui") } });
}

if (!distribution.startsWith(projectRoot)) {
  await symlink(join(projectRoot, "node_modules"), join(distribution, "node_modules"), "junction");
}
const build = { id: randomUUID().slice(0, 12), version: packageJson.version, builtAt: Date.now() };
await writeFile(join(distribution, "build.json"), JSON.stringify(build));
await writeFile(join(distribution, "package.json"), JSON.stringify({ type: "module" }));
