import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import { membersOf } from "../json/membersOf.ts";
import { oneLine } from "../text/oneLine.ts";
import { reasonOf } from "../text/reasonOf.ts";

const PACKAGE_MANAGERS = ["npm", "pnpm", "yarn", "bun"] as const;
export type PackageManager = (typeof PACKAGE_MANAGERS)[number];

export const Script = Schema.Struct({
  name: Schema.String,
  runner: Schema.Literals([...PACKAGE_MANAGERS, "make"]),
  /** The script's text, or the target's comment. */
  detail: Schema.String,
  /** The folder that it runs in. */
  dir: Schema.String,
});
export type Script = typeof Script.Type;

export type NamedScript = Pick<Script, "name" | "detail">;

/** npm's comes last, because a stray `npm install` leaves it beside the real one. */
export const LOCK_FILES: ReadonlyArray<readonly [file: string, PackageManager]> = [
  ["pnpm-lock.yaml", "pnpm"],
  ["pnpm-workspace.yaml", "pnpm"],
  ["bun.lock", "bun"],
  ["bun.lockb", "bun"],
  ["yarn.lock", "yarn"],
  ["package-lock.json", "npm"],
];

const DETAIL_CHARACTERS = 200;

export function describeScript(text: string): string {
  return oneLine(text, DETAIL_CHARACTERS);
}

/** A name that its runner would take for a flag, or that hides what it is, is never offered. */
export function isRunnableName(name: string): boolean {
  return name !== "" && !name.startsWith("-") && name === oneLine(name);
}

export function scriptArguments({ runner, name }: Script): string[] {
  return runner === "make" ? [name] : ["run", name];
}

export interface Package {
  readonly scripts: ReadonlyArray<NamedScript>;
  readonly manager: PackageManager | undefined;
}

/** As strict as the package managers are. The failure is the parser's own message. */
export function readPackage(text: string): Result.Result<Package, string> {
  const parsed = Result.try({
    try: () => membersOf(JSON.parse(text)),
    catch: (error) => oneLine(reasonOf(error), DETAIL_CHARACTERS),
  });

  return Result.map(parsed, (json) => {
    const engine = membersOf([membersOf(json.devEngines).packageManager].flat()[0]).name;
    const given = json.packageManager ?? engine;
    const named = typeof given === "string" ? given.trim().toLowerCase() : "";
    const scripts = Object.entries(membersOf(json.scripts)).flatMap(([name, body]) =>
      // People write comments as scripts called "//".
      typeof body === "string" && isRunnableName(name) && !name.startsWith("//")
        ? [{ name, detail: describeScript(body) }]
        : [],
    );
    return { scripts, manager: PACKAGE_MANAGERS.find((manager) => named.split("@")[0] === manager) };
  });
}
