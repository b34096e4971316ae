import { relative } from "node:path";
import type { Plugin } from "esbuild";
import { projectRoot } from "./paths.ts";

export const BUILTIN_NAMESPACE = "builtin";

function exportsOf(id: string): string {
  const names = Object.keys(process.getBuiltinModule(id) ?? {}).filter((name) => name !== "default");
  return [
    `const builtin = () => process.getBuiltinModule("${id}");`,
    "const member = (name) => builtin()[name];",
    "export default /* @__PURE__ */ builtin();",
    ...names.map(
      (name) => `const $${name} = /* @__PURE__ */ member("${name}"); export { $${name} as ${name} };`,
    ),
  ].join("\n");
}

/**
 * To `import` one of its own modules, Node reads every export, and so loads what it would have put off:
 * `node:http` brings a whole HTTP client, and `node:fs` its promises and streams. This reads only the
 * exports that are used. Each importer gets a copy, so that none pays for what another chunk uses.
 */
export const usedBuiltinsOnly: Plugin = {
  name: "used-builtins-only",
  setup(build) {
    build.onResolve({ filter: /^node:/ }, ({ path, kind, importer }) =>
      kind === "import-statement"
        ? {
            path,
            namespace: BUILTIN_NAMESPACE,
            suffix: `?${relative(projectRoot, importer)}`,
            sideEffects: false,
          }
        : undefined,
    );
    build.onLoad({ filter: /./, namespace: BUILTIN_NAMESPACE }, ({ path }) => ({
      contents: exportsOf(path),
    }));
  },
};
