#!/usr/bin/env node
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { failForOldNode, handOver, isSuitable, pinnedNode } from "./suitableNode.js";

const cli = new URL("../dist/cli.js", import.meta.url);

if (!existsSync(cli)) {
  console.error(
    "Ember is not built. Run `npm run build` in its folder, or install it without --ignore-scripts.",
  );
  process.exit(1);
}

if (isSuitable(process.versions.node)) {
  import(cli.href);
} else {
  handOver(pinnedNode() || failForOldNode(), [fileURLToPath(cli), ...process.argv.slice(2)]);
}
