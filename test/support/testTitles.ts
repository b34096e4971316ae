import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseSync, Visitor } from "oxc-parser";

const TESTS = join(import.meta.dirname, "..");

/** `test`, `it.for(…)` and the like, but nothing that is switched off for good. */
function declaresTest(callee): boolean {
  if (callee.type === "MemberExpression") {
    return !["skip", "todo", "fails"].includes(callee.property.name) && declaresTest(callee.object);
  }
  return callee.type === "CallExpression"
    ? declaresTest(callee.callee)
    : /^(test|it|scenario)$/.test(callee.name);
}

export function titlesIn(source: string): string[] {
  const titles: string[] = [];
  new Visitor({
    CallExpression({ callee, arguments: [title] }) {
      if (typeof title?.value === "string" && declaresTest(callee)) {
        titles.push(title.value);
      }
    },
  }).visit(parseSync("a.ts", source).program);
  return titles;
}

/** Those of these titles that no test of `npm test` has. */
export function untested(titles: ReadonlyArray<string>): string[] {
  const found = globSync("{unit,contracts,flows,browser}/**/*.ts", { cwd: TESTS })
    .map((file) => readFileSync(join(TESTS, file), "utf8"))
    .filter((source) => titles.some((title) => source.includes(title)))
    .flatMap(titlesIn);
  return titles.filter((title) => !found.includes(title));
}
