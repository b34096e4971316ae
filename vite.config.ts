import { join } from "node:path";
import { defineConfig } from "vite";

export default defineConfig({
  root: join(import.meta.dirname, "src", "ui"),
  cacheDir: join(import.meta.dirname, "node_modules", ".vite"),
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  // So that a worker, too, can load its parts when it needs them.
  worker: { format: "es" },
  build: {
    outDir: join(import.meta.dirname, "dist", "ui"),
    emptyOutDir: true,
    target: "es2023",
    // The page's CSP takes fonts from its own origin only, so none may become a data URL.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    // The page loads from loopback, where one large chunk is the quickest.
    chunkSizeWarningLimit: 1500,
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: "start", tags: ["$initial"] }] } } },
    reportCompressedSize: false,
  },
});
