import { existsSync } from "node:fs";
import { enableCompileCache } from "node:module";
import { join } from "node:path";
import type { Installation } from "../client/installation.ts";
import { compiledCodeOf } from "../domain/host/compiledCode.ts";

/** Uses the compiled code that came with this build, or that the host's copy of it keeps. It makes no folder. */
export function cacheCompiledCode({ paths, build, distribution }: Installation): void {
  const cache = [distribution, join(paths.runtime, build.id)]
    .map(compiledCodeOf)
    .find(({ directory }) => existsSync(directory));
  if (cache !== undefined) {
    enableCompileCache(cache);
  }
}
