import { writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { type BuildOptions, type BuildResult, build } from "esbuild";
import { FAMILIES_FILE, writeFamilies } from "../../src/cli/families.ts";
import { buildManifest } from "../../src/domain/commands/buildManifest.ts";
import { MANIFEST_FILE } from "../../src/domain/commands/manifest.ts";
import { commandTable } from "../../src/domain/commands/table.ts";
import { buildTools } from "../../src/domain/mcp/buildTools.ts";
import { allEnded } from "./allEnded.ts";
import { BUILTIN_NAMESPACE, usedBuiltinsOnly } from "./builtins.ts";
import { projectRoot } from "./paths.ts";
import { copyTrashHelpers, nameTrashParsers } from "./trash.ts";

/** Some bundled CommonJS packages use `require` and `__filename`, which an ES module does not have. */
const REQUIRE_BANNER =
  'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' +
  "const __filename = import.meta.filename;";

/**
 * Bundles the CLI, the host and the desktop shell, and gives the files that went into them.
 * Unbundled, the CLI would take a second to start.
 */
export async function buildNodeBundles(outdir: string): Promise<string[]> {
  const common: BuildOptions = {
    absWorkingDir: projectRoot,
    outdir,
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node24",
    // Its CommonJS build requires its own parts in a way that no bundler can follow.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    external: ["node-pty", "electron", "bufferutil", "utf-8-validate"],
    plugins: [nameTrashParsers, usedBuiltinsOnly],
    banner: { js: REQUIRE_BANNER },
    minifyWhitespace: true,
    minifySyntax: true,
    metafile: true,
    logLevel: "warning",
  };

  const results = await allEnded<BuildResult>([
    build({
      ...common,
      entryPoints: { cli: "src/cli/main.ts" },
      splitting: true,
      chunkNames: "cli-[name]-[hash]",
      // As if every chunk imported it. So what each command needs is one chunk, and not a dozen.
      inject: ["src/cli/runWords.ts"],
      define: { MCP_TOOLS: JSON.stringify(JSON.stringify(buildTools(commandTable))) },
    }),
    build({
      ...common,
      entryPoints: { host: "src/host/start.ts" },
      splitting: true,
      chunkNames: "host-[name]-[hash]",
    }),
    build({
      ...common,
      entryPoints: {
        mirrorWorker: "layers/Mirrors/worker.ts",
        diagramWorker: "layers/Panel/diagramWorker.ts",
        mapWorker: "layers/MapPictures/worker.ts",
        scanWorker: "layers/MapWatcher/scanWorker.ts",
        deputyWorker: "layers/Processes/deputyWorker.ts",
        historyWorker: "layers/History/worker.ts",
      },
    }),
    build({ ...common, entryPoints: { "desktop/main": "src/desktop/main.ts" }, plugins: [] }),
    // A sandboxed preload is one CommonJS file, which can require nothing but Electron.
    build({
      ...common,
      entryPoints: { "desktop/preload": "src/desktop/preload.ts" },
      platform: "browser",
      format: "cjs",
      outExtension: { ".js": ".cjs" },
      banner: {},
      plugins: [],
    }),
  ]);

  await copyTrashHelpers(outdir);
  const manifest = buildManifest(commandTable);
  await writeFile(join(outdir, MANIFEST_FILE), JSON.stringify(manifest));
  await writeFile(join(outdir, FAMILIES_FILE), writeFamilies(manifest));

  const inputs = results.flatMap((result) => Object.keys(result.metafile?.inputs ?? {}));
  const files = inputs.filter((input) => !input.startsWith(`${BUILTIN_NAMESPACE}:`));
  return files.map((file) => resolve(projectRoot, file));
}
