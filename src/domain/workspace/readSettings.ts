/** Reads the TOML of Ember, Ensemblr and Conductor. What it cannot use is skipped with a warning. */

import { isObject } from "effect/Predicate";
import * as Result from "effect/Result";
import { parse, TomlError } from "smol-toml";
import { nearest } from "../text/nearest.ts";
import { oneLine } from "../text/oneLine.ts";
import { reasonOf } from "../text/reasonOf.ts";
import { NO_SETTINGS, PROMPT_NAMES, type RepositorySettings } from "./settings.ts";

function isTable(value: unknown): value is Record<string, unknown> {
  return isObject(value) && !(value instanceof Date);
}

/** One table, which knows the keys that nobody has asked for. */
class Section {
  private readonly values: Record<string, unknown>;
  private readonly path: string;
  private readonly warnings: string[];
  private readonly asked: string[] = [];

  constructor(values: Record<string, unknown>, path: string, warnings: string[]) {
    this.values = values;
    this.path = path;
    this.warnings = warnings;
  }

  keys(): string[] {
    return Object.keys(this.values);
  }

  raw(key: string): unknown {
    this.asked.push(key);
    const written = this.keys().find((found) => found.toLowerCase() === key.toLowerCase());
    return Object.hasOwn(this.values, key) ? this.values[key] : written && this.values[written];
  }

  warn(key: string, problem: string): undefined {
    this.warnings.push(oneLine(`${this.path}${key} ${problem}`, 200));
  }

  /** A blank one counts as none. A shell would take a carriage return for part of a word. */
  text(key: string): string | null {
    const value = this.raw(key) ?? "";
    if (typeof value !== "string" || value.includes("\0")) {
      return this.warn(key, "must be text, and is skipped.") ?? null;
    }
    return value.replaceAll("\r\n", "\n").trim() || null;
  }

  flag(key: string): boolean | undefined {
    const value = this.raw(key);
    return value === undefined || typeof value === "boolean"
      ? value
      : this.warn(key, "must be true or false, and is skipped.");
  }

  list(key: string): string[] | undefined {
    const value = this.raw(key);
    const items: unknown = typeof value === "string" ? value.split(/\r?\n/) : value;
    if (items === undefined || (Array.isArray(items) && items.every((item) => typeof item === "string"))) {
      return items;
    }
    return this.warn(key, "must be a list of texts, and is skipped.");
  }

  section<Value>(key: string, read: (section: Section) => Value): Value {
    const value = this.raw(key) ?? {};
    const values = isTable(value) ? value : (this.warn(key, "must be a table, and is skipped.") ?? {});
    return new Section(values, `${this.path}${key}.`, this.warnings).read(read);
  }

  read<Value>(read: (section: Section) => Value): Value {
    const value = read(this);
    const known = this.asked.map((key) => key.toLowerCase());
    for (const key of this.keys().filter((found) => !known.includes(found.toLowerCase()))) {
      const meant = nearest(key, this.asked);
      this.warn(key, `is unknown, and is skipped.${meant ? ` Did you mean ${meant}?` : ""}`);
    }
    return value;
  }
}

function readVariables(section: Section): Record<string, string> {
  const entries = section.keys().flatMap((name) => {
    const value = section.raw(name);
    if (!/^[A-Za-z_]\w*$/.test(name)) {
      return section.warn(name, "is no name for a variable, and is skipped.") ?? [];
    }
    return typeof value === "object" || String(value).includes("\0")
      ? (section.warn(name, "must be text, and is skipped.") ?? [])
      : [[name, String(value)]];
  });
  return Object.fromEntries(entries);
}

function readRunScripts(scripts: Section): RepositorySettings["run"] {
  if (!isTable(scripts.raw("run"))) {
    const command = scripts.text("run");
    return command === null ? [] : [{ name: "run", command, icon: "play", isDefault: true }];
  }

  const readOne = (run: Section, name: string) =>
    run.section(name, (script) => {
      const command =
        script.text("command") ?? script.warn("command", "is missing, so the script is skipped.");
      const isLocal = script.list("available_in")?.includes("local") ?? true;
      const rest = { icon: script.text("icon") ?? "play", isDefault: script.flag("default") ?? false };
      return command !== undefined && isLocal ? [{ name: oneLine(name), command, ...rest }] : [];
    });
  const found = scripts.section("run", (run) => run.keys().flatMap((name) => readOne(run, name)));
  const chosen = found.find(({ isDefault }) => isDefault) ?? found[0];
  return found.map((script) => ({ ...script, isDefault: script === chosen }));
}

function readScripts(scripts: Section) {
  const mode = scripts.text("run_mode")?.toLowerCase() ?? "concurrent";
  if (mode !== "concurrent" && mode !== "nonconcurrent") {
    scripts.warn("run_mode", "must be concurrent or nonconcurrent, and is skipped.");
  }
  return {
    setup: scripts.text("setup"),
    archive: scripts.text("archive"),
    run: readRunScripts(scripts),
    runsAlone: mode === "nonconcurrent",
    runsAfterSetup: scripts.flag("auto_run_after_setup") ?? false,
  };
}

function readGit(git: Section): RepositorySettings["git"] {
  return {
    branchFrom: git.text("branch_from"),
    branchPrefix: git.text("branch_prefix"),
    remote: git.text("remote_origin"),
    deleteBranchOnArchive: git.flag("delete_local_branch_on_archive") ?? false,
    archiveAfterMerge: git.flag("archive_after_merge") ?? false,
    setUpstreamOnPush: git.flag("set_upstream_on_push") ?? true,
  };
}

function readPrompts(prompts: Section): Record<string, string> {
  const entries = PROMPT_NAMES.map((name) => [name, prompts.text(name)]);
  return Object.fromEntries(entries.filter(([, text]) => text !== null));
}

/** The failure names the line. */
export function readSettings(file: string, text: string): Result.Result<RepositorySettings, string> {
  let values: Record<string, unknown>;
  try {
    values = parse(text);
  } catch (error) {
    const place = error instanceof TomlError ? `, line ${error.line}` : "";
    const reason = reasonOf(error).split("\n")[0]?.replace("Invalid TOML document: ", "");
    return Result.fail(`${file}${place} is not valid TOML: ${reason}. Fix it, then try again.`);
  }

  const warnings: string[] = [];
  const settings = new Section(values, "", warnings).read((top) => {
    top.raw("$schema");
    return {
      variables: top.section("environment_variables", readVariables),
      copies: top.list("file_include_globs") ?? NO_SETTINGS.copies,
      git: top.section("git", readGit),
      ...top.section("scripts", readScripts),
      prompts: top.section("prompts", readPrompts),
    };
  });
  return Result.succeed({ file, ...settings, warnings });
}
