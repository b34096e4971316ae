import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { listFiles } from "../build/fingerprint.ts";
import { type Module, readModule } from "./readModule.ts";
import { isWithin, packageRefusal, refusal } from "./rules.ts";

const CHECKED_FOLDERS = ["src", "services", "layers"];
const SOURCE_FILE = /\.[cm]?[jt]sx?$/;

/** Ids that are also ordinary words count only where the code around them speaks of an agent. */
const ORDINARY_WORDS = new Set(["cursor", "pi"]);

/** One line for each breach of the import rules, each cycle, and each agent id outside src/agents. */
export function findViolations(root: string, agentIds: ReadonlyArray<string>): string[] {
  const violations: string[] = [];
  const graph = new Map<string, string[]>();

  for (const file of listFiles(root, CHECKED_FOLDERS).filter((name) => SOURCE_FILE.test(name))) {
    const module = readModule(file, readFileSync(join(root, file), "utf8"));
    const importedFiles: string[] = [];
    violations.push(...module.errors.map((error) => `${file} does not parse: ${error}`));

    for (const { text, line } of module.imports) {
      const imported = text.startsWith(".")
        ? posix.join(posix.dirname(file), text.replace(/\?.*/, ""))
        : null;
      const reason = imported ? fileRefusal(file, imported) : packageRefusal(file, text);
      if (reason) {
        violations.push(`${file}:${line} imports ${imported ?? text}: ${reason}`);
      }
      if (imported) {
        importedFiles.push(imported);
      }
    }

    graph.set(file, importedFiles);
    violations.push(...namedAgents(file, module, agentIds));
  }

  return [...violations, ...findCycles(graph).map((cycle) => `Import cycle: ${cycle.join(" → ")}`)];
}

function fileRefusal(file: string, imported: string): string | null {
  // Without its extension, an import would be missing from the graph in which cycles are sought.
  return posix.extname(imported) ? refusal(file, imported) : "an import names its file with the extension";
}

function namedAgents(file: string, module: Module, agentIds: ReadonlyArray<string>): string[] {
  if (isWithin(file, "src/agents")) {
    return [];
  }
  return module.strings
    .filter(
      ({ text, isAboutAgent }) => agentIds.includes(text) && (isAboutAgent || !ORDINARY_WORDS.has(text)),
    )
    .map(({ text, line }) => `${file}:${line} names the agent "${text}": that belongs in src/agents/${text}`);
}

function findCycles(graph: ReadonlyMap<string, ReadonlyArray<string>>): string[][] {
  const cycles: string[][] = [];
  const finished = new Set<string>();

  function visit(file: string, trail: ReadonlyArray<string>): void {
    if (trail.includes(file)) {
      cycles.push([...trail.slice(trail.indexOf(file)), file]);
    } else if (!finished.has(file)) {
      for (const imported of new Set(graph.get(file))) {
        visit(imported, [...trail, file]);
      }
      finished.add(file);
    }
  }

  for (const file of graph.keys()) {
    visit(file, []);
  }
  return cycles;
}
