import { copyFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { projectRoot } from "./paths.ts";

/**
 * Bundles what runs inside the panel's documents, and gives the files that went into it. They are classic
 * scripts, since a page's own must find them already run. Mermaid's own bundle is copied, which is quick.
 */
export async function buildGuest(outdir: string): Promise<string[]> {
  const { metafile } = await build({
    absWorkingDir: projectRoot,
    entryPoints: ["document", "page", "site"].map((name) => `src/guest/${name}.ts`),
    outdir,
    bundle: true,
    format: "iife",
    target: "es2023",
    loader: { ".woff2": "file" },
    minify: true,
    metafile: true,
    logLevel: "warning",
  });

  const mermaid = fileURLToPath(import.meta.resolve("mermaid/dist/mermaid.min.js"));
  await copyFile(mermaid, join(outdir, "mermaid.js"));
  return [mermaid, ...Object.keys(metafile.inputs).map((input) => resolve(projectRoot, input))];
}
