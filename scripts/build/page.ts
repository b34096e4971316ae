import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { build, type Plugin } from "vite";
import { projectRoot } from "./paths.ts";

export const pageConfig = join(projectRoot, "vite.config.ts");

/** Builds the window's page, and gives the files that went into it. */
export async function buildPage(outDir: string): Promise<string[]> {
  if (!existsSync(pageConfig)) {
    return [];
  }

  const sources: string[] = [];
  let root = projectRoot;
  const listSources: Plugin = {
    name: "list-sources",
    configResolved(config) {
      root = config.root;
    },
    generateBundle(_options, bundle) {
      for (const output of Object.values(bundle)) {
        const names = output.type === "chunk" ? output.moduleIds : output.originalFileNames;
        sources.push(...names.filter((name) => !name.startsWith("\0")).map((name) => resolve(root, name)));
      }
    },
  };

  await build({ configFile: pageConfig, logLevel: "warn", plugins: [listSources], build: { outDir } });
  return sources;
}
