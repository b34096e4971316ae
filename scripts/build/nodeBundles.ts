import { type BuildOptions, build } from "esbuild";
import { buildManifest } from "../../src/domain/commands/buildManifest.ts";
import { commandTable } from "../../src/domain/commands/table.ts";
import { projectRoot } from "./paths.ts";

/** Some bundled CommonJS packages call `require`, which an ES module does not have. */
const REQUIRE_BANNER =
  'import { createRequire as createBundleRequire } from "node:module";' +
  "const require = createBundleRequire(import.meta.url);";

/** Bundles the CLI, the host and its worker. Unbundled, the CLI would take a second to start. */
export async function buildNodeBundles(outdir: string): Promise<void> {
  const common: BuildOptions = {
    absWorkingDir: projectRoot,
    outdir,
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node24",
    mainFields: ["module", "main"],
    external: ["node-pty", "electron", "bufferutil", "utf-8-validate"],
    banner: { js: REQUIRE_BANNER },
    minifyWhitespace: true,
    minifySyntax: true,
    logLevel: "warning",
  };

  await Promise.all([
    build({
      ...common,
      entryPoints: { cli: "src/cli/main.ts" },
      splitting: true,
      chunkNames: "cli-[name]-[hash]",
      define: { COMMAND_MANIFEST: JSON.stringify(JSON.stringify(buildManifest(commandTable))) },
    }),
    build({ ...common, entryPoints: { host: "src/host/main.ts", mirrorWorker: "layers/Mirrors/worker.ts" } }),
  ]);
}
