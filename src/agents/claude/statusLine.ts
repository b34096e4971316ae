/** Claude Code has room for one status line. Ember's takes that place, and runs the user's from there. */

import { delimiter, dirname, join, resolve } from "node:path";
import { isObject } from "effect/Predicate";
import * as Schema from "effect/Schema";
import { type ParseError, parse } from "jsonc-parser";
import type { Additions, AgentLaunch, AttachTools } from "../../domain/attach/attach.ts";
import { flagValues, hasFlag } from "../../domain/attach/commandLine.ts";
import { shCommand } from "../../domain/attach/quoting.ts";
import { maybeText, shape } from "../../domain/json/shape.ts";
import { configFolder } from "./folder.ts";

export const STATUS_LINE_EVENT = "StatusLine";

const SETTINGS_FILE = "status-line.json";
const USERS_COMMAND = "EMBER_ATTACH_STATUS_LINE";

/** `cmd.exe` takes 8,191 characters in all. */
const LONGEST_INLINE_SETTINGS = 6000;

type Settings = Readonly<Record<string, unknown>>;

const withStatusLine = shape({ statusLine: Schema.Struct({ command: maybeText }) });

/** Null for text that Claude Code may read otherwise than Ember does. */
function parseSettings(text: string): Settings | null {
  const errors: ParseError[] = [];
  const settings = parse(text.trim() || "{}", errors);
  return errors.length === 0 && isObject(settings) ? settings : null;
}

/** The top of the repository or, from one of its worktrees, of its main checkout. */
function repositoryOf(launch: AgentLaunch, folder = launch.cwd): string | null {
  const link = launch.readText(join(folder, ".git"));
  if (link !== null) {
    const main = /^gitdir: (.*)[\\/]\.git[\\/]worktrees[\\/]/.exec(link)?.[1];
    return resolve(folder, main ?? ".");
  }
  if (launch.readText(join(folder, ".git", "HEAD")) !== null) {
    return folder;
  }
  return dirname(folder) === folder ? null : repositoryOf(launch, dirname(folder));
}

/** The user's, the project's and the local ones, each of which overrides the one before. */
function settingsFiles(launch: AgentLaunch): ReadonlyArray<string> {
  const sources = flagValues(launch.args, "--setting-sources").at(-1) ?? "user,project,local";
  const repository = repositoryOf(launch);
  const localFolders = repository && repository !== launch.userHome ? [launch.cwd, repository] : [launch.cwd];
  const files = {
    user: [join(configFolder(launch), "settings.json")],
    project: [join(launch.cwd, ".claude", "settings.json")],
    local: localFolders.map((folder) => join(folder, ".claude", "settings.local.json")),
  };
  return Object.entries(files).flatMap(([source, paths]) => (sources.includes(source) ? paths : []));
}

/**
 * A second `--settings` discards the first, so the user's must be repeated in Ember's. A file's cannot
 * be if it sets variables, which may be secrets, or has paths that start from its own folder.
 */
function repeatableSettings(launch: AgentLaunch, given: string): Settings | null {
  if (given.trim().startsWith("{")) {
    return parseSettings(given);
  }
  const text = launch.readText(given);
  const settings = text === null ? null : parseSettings(text);
  const isTiedToFile =
    settings &&
    ("env" in settings ||
      "sandbox" in settings ||
      /\(\/(?!\/)/.test(JSON.stringify(settings.permissions ?? {})));
  return isTiedToFile ? null : settings;
}

/** The user's command is not kept waiting for the host. The dot keeps the input's last line break. */
function command({ client, platform }: AttachTools): string {
  const words = [...client, "hook", STATUS_LINE_EVENT];
  if (platform === "win32") {
    return words.join(" ").replaceAll("\\", "/");
  }
  const repeatInput = 'printf %s "$ember_input"';
  return [
    `[ -n "$${USERS_COMMAND}" ] || exec ${shCommand(words)}`,
    "ember_input=$(cat; echo .)",
    `ember_input=\${ember_input%.}`,
    `{ ${repeatInput} | ${shCommand(words)}; } >/dev/null 2>&1 &`,
    `${repeatInput} | eval "$${USERS_COMMAND}"`,
  ].join("\n");
}

export function statusLineFiles(tools: AttachTools): Readonly<Record<string, string>> {
  return { [SETTINGS_FILE]: JSON.stringify({ statusLine: { type: "command", command: command(tools) } }) };
}

/** A script of the user's that stands in for the program may pass its own, which Ember's would discard. */
function isWrappedWithSettings({ environment, readText }: AgentLaunch): boolean {
  const folders = environment.PATH?.split(delimiter) ?? [];
  return folders.some((folder) => readText(join(folder, "claude"))?.includes("--settings"));
}

/** On Windows the line may meet Git Bash or PowerShell, which agree only on words that need no quotes. */
function canRun({ platform, client }: AttachTools, usersCommand: string): boolean {
  return platform !== "win32" || (usersCommand === "" && client.every((word) => /^[\w:\\/.-]+$/.test(word)));
}

/** Nothing, wherever it is not certain that the user's settings would stay as they are. */
export function statusLineAdditions(launch: AgentLaunch, tools: AttachTools): Additions {
  const given = flagValues(launch.args, "--settings").at(-1);
  const flagged = given === undefined ? {} : repeatableSettings(launch, given);
  const all = [...settingsFiles(launch).map((file) => parseSettings(launch.readText(file) ?? "")), flagged];
  const usersCommand =
    all.flatMap((settings) => withStatusLine(settings)?.statusLine.command ?? []).at(-1) ?? "";
  if (
    all.includes(null) ||
    isWrappedWithSettings(launch) ||
    hasFlag(launch.args, "--bare", "--safe-mode", "--restricted") ||
    !canRun(tools, usersCommand)
  ) {
    return {};
  }

  const environment = { [USERS_COMMAND]: usersCommand };
  if (given === undefined) {
    return { args: [`--settings=${join(tools.folder, SETTINGS_FILE)}`], environment };
  }

  const statusLine = { ...Object(flagged?.statusLine), type: "command", command: command(tools) };
  // Where only `ps` shows a command line, a space would make words of it that look like flags.
  const merged = JSON.stringify({ ...flagged, statusLine }).replaceAll(" ", "\\u0020");
  const fits = merged.length <= LONGEST_INLINE_SETTINGS && !launch.args.includes("--");
  return fits ? { lastArgs: [`--settings=${merged}`], environment } : {};
}
