import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type Plugin } from "vite";
import { projectRoot } from "./paths.ts";

export const pageConfig = join(projectRoot, "vite.config.ts");

/** Builds the window's page, or the one in `pageRoot`, and gives the files that went into it. */
export async function buildPage(outDir: string, pageRoot?: string): Promise<string[]> {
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

  await build({
    configFile: pageConfig,
    ...(pageRoot ? { root: pageRoot } : {}),
    logLevel: "warn",
    plugins: [listSources],
    build: { outDir },
  });
  return sources;
}

/** The phone's page crosses a real network, so each script and style sheet has a compressed copy. */
export async function buildPhonePage(outDir: string): Promise<string[]> {
  const sources = await buildPage(outDir, join(projectRoot, "src", "ui", "phone"));
  const assets = join(outDir, "assets");
  for (const name of readdirSync(assets)) {
    if (/\.(js|css)$/.test(name)) {
      writeFileSync(join(assets, `${name}.gz`), gzipSync(readFileSync(join(assets, name))));
    }
  }
  return sources;
}
