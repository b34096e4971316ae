import { join } from "node:path";

const COMPILED_FOLDER = "compiled";

/**
 * Where V8's compiled code for a build is kept, as `enableCompileCache` takes it. Files are known by their
 * place in the build, so it holds for a copy too. Node ignores what does not match a file or its own version.
 */
export function compiledCodeOf(distribution: string) {
  return { directory: join(distribution, COMPILED_FOLDER), portable: true };
}
