import { describeScript, isRunnableName, type NamedScript } from "./scripts.ts";

/** In the order in which GNU make looks for them. */
export const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];

const DEFINE = /^\s*(?:(?:override|export)\s+)*define\s/;
const DIRECTIVE = /^\s*(?:-?include|sinclude|ifn?eq|ifn?def|else|vpath|export|unexport|override)\s+[^\s:]/;

/** Targets, then one or two colons that are not part of an assignment. */
const RULE = /^([^\t#=:][^#=:]*)::?(?![:=])(.*)$/;

/** `target: NAME = value` sets a variable and makes no rule. */
const TARGET_VARIABLE = /^[^#;]*=/;

/** Special targets, patterns, and names that only make could work out. */
const NOT_A_TASK = /^\.|[%$()*?\\&]/;

/** The targets that a Makefile spells out. Asking make for them would run the file's `$(shell …)`. */
export function readMakefile(text: string): NamedScript[] {
  const lines = text.replace(/\r\n?/g, "\n").replaceAll("\\\n", " ").split("\n");
  const details = new Map<string, string>();
  let defineDepth = 0;
  let commentAbove = "";

  for (const line of lines) {
    if (DEFINE.test(line)) {
      defineDepth++;
    } else if (defineDepth > 0) {
      defineDepth -= Number(/^\s*endef\b/.test(line));
    } else if (!DIRECTIVE.test(line)) {
      const [, targets = "", rest = ""] = RULE.exec(line) ?? [];
      const comment = /#+(.*)/.exec(rest)?.[1] ?? commentAbove;
      const names =
        TARGET_VARIABLE.test(rest) || /\$[({][^)}]*(\s|$)/.test(targets) ? [] : targets.split(/\s+/);
      for (const name of names.filter((word) => isRunnableName(word) && !NOT_A_TASK.test(word))) {
        details.set(name, details.get(name) || describeScript(comment));
      }
    }

    if (!line.startsWith(".PHONY")) {
      commentAbove = /^#+(.*)/.exec(line)?.[1] ?? "";
    }
  }
  return [...details].map(([name, detail]) => ({ name, detail }));
}
