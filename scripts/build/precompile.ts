import { execFile } from "node:child_process";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { compiledCodeOf } from "../../src/domain/host/compiledCode.ts";

/** All that a module imports is compiled before any of it runs, and here the first to run ends the process. */
const COMPILE_ONLY = `
  const [cache, files] = JSON.parse(process.argv[1]);
  require("node:module").enableCompileCache(cache);
  const asModule = (code) => "data:text/javascript," + encodeURIComponent(code);
  const imports = [asModule("process.exit()"), ...files].map((file) => "import " + JSON.stringify(file));
  import(asModule(imports.join(";")));
`;

/** Keeps V8's compiled code for the CLI and the host, so that not even their first start has to parse them. */
export async function precompile(folder: string): Promise<void> {
  const chunks = (await readdir(folder)).filter((name) => /^(cli|host)-.*\.js$/.test(name));
  const files = chunks.map((name) => pathToFileURL(join(folder, name)).href);
  const given = JSON.stringify([compiledCodeOf(folder), files]);
  const { NODE_COMPILE_CACHE: _, ...env } = process.env;
  await promisify(execFile)(process.execPath, ["--eval", COMPILE_ONLY, given], { env });
}
