/** Turns the environment that Ember was handed into one that a fresh terminal would have. */

import type { Environment } from "../host/localProtocol.ts";
import { jsonIn } from "../json/jsonIn.ts";
import { membersOf } from "../json/membersOf.ts";
import { readVariable, searchPath, withFirstOnPath, withSearchPath } from "./searchPath.ts";
import { ATTACH_FOLDER, PER_TREE_VARIABLE, REPLACED_VARIABLE } from "./variables.ts";

export interface EnvironmentFacts {
  readonly platform: string;
  readonly emberHome: string;
  readonly launchers: string;
  readonly version: string;
  /** The variables by which an agent tells its children that they run inside it. */
  readonly agentMarkers: ReadonlySet<string>;
}

/** These make programs use another terminal's features, or talk to one of its windows. */
// biome-ignore format: a word list
const OTHER_TERMINALS = new Set([
  "COLORFGBG", "COLUMNS", "LC_TERMINAL", "LC_TERMINAL_VERSION", "LINES", "STY", "TERMCAP",
  "TERMINAL_EMULATOR", "TERM_FEATURES", "TERM_SESSION_ID", "TILIX_ID", "TMUX", "TMUX_PANE", "VTE_VERSION",
  "WINDOW", "WINDOWID", "WT_PROFILE_ID", "WT_SESSION", "XTERM_VERSION", "ZED_TERM", "ZELLIJ",
  "ZELLIJ_PANE_ID", "ZELLIJ_SESSION_NAME", "__CFBundleIdentifier", "VSCODE_INJECTION", "VSCODE_NONCE",
  "VSCODE_PID", "VSCODE_SHELL_INTEGRATION", "KITTY_INSTALLATION_DIR", "KITTY_LISTEN_ON", "KITTY_PID",
  "KITTY_PUBLIC_KEY", "KITTY_WINDOW_ID", "WEZTERM_EXECUTABLE", "WEZTERM_PANE", "WEZTERM_UNIX_SOCKET",
]);
const OTHER_TERMINALS_PREFIX = /^(ALACRITTY|GHOSTTY|GNOME_TERMINAL|ITERM|KONSOLE|TERMINATOR|WARP)_/;

/** True of the process that handed the environment over, and of no other. */
// biome-ignore format: a word list
const OF_THE_PARENT = new Set([
  "_", "OLDPWD", "PWD", "SHLVL", "GPG_TTY", "DESKTOP_STARTUP_ID", "XDG_ACTIVATION_TOKEN", "NODE_CHANNEL_FD",
  "ELECTRON_RUN_AS_NODE", "ELECTRON_NO_ATTACH_CONSOLE",
]);

const SET_BY_NPM = /^(npm_.*|INIT_CWD|NODE|NODE_ENV|COLOR|PNPM_SCRIPT_SRC_DIR)$/;
const ADDED_BY_NPM = /[\\/](node_modules[\\/]\.bin|node-gyp-bin)$/;

export function cleanEnvironment(inherited: Environment, facts: EnvironmentFacts): Environment {
  const { platform } = facts;
  const restored = withoutNpm(undoAttachment(inherited), platform);
  const kept = without(restored, (name) => isStale(name, facts));

  // With a shim on it, every agent would look installed. Only a shell is given them.
  const shims = [facts.emberHome, ATTACH_FOLDER, ""].join(platform === "win32" ? "\\" : "/");
  const folders = searchPath(kept, platform).filter((folder) => !folder.startsWith(shims));
  const path =
    folders.length === 0 && platform !== "win32" ? ["/usr/local/bin", "/usr/bin", "/bin"] : folders;

  return {
    ...withFirstOnPath(withSearchPath(kept, path, platform), facts.launchers, platform),
    ...missingLocale(kept, platform),
    EMBER_HOME: facts.emberHome,
    TERM: "xterm-256color",
    COLORTERM: "truecolor",
    TERM_PROGRAM: "ember",
    TERM_PROGRAM_VERSION: facts.version,
  };
}

export function without(environment: Environment, isDropped: (name: string) => boolean): Environment {
  return Object.fromEntries(Object.entries(environment).filter(([name]) => !isDropped(name)));
}

function isStale(name: string, facts: EnvironmentFacts): boolean {
  return (
    PER_TREE_VARIABLE.test(name) ||
    OF_THE_PARENT.has(name) ||
    OTHER_TERMINALS.has(name) ||
    OTHER_TERMINALS_PREFIX.test(name) ||
    facts.agentMarkers.has(name)
  );
}

/** Without npm's own markers, such variables and folders are the user's, and stay. */
function withoutNpm(environment: Environment, platform: string): Environment {
  const isUnderNpm = ["npm_lifecycle_event", "npm_execpath"].some((name) =>
    readVariable(environment, name, platform),
  );
  if (!isUnderNpm) {
    return environment;
  }

  // npm puts its folders first and ends them with node-gyp's. Any after that were there before.
  const folders = searchPath(environment, platform);
  const lastAdded = folders.findLastIndex((folder) => folder.endsWith("node-gyp-bin"));
  const own = folders.filter(
    (folder, index) => !ADDED_BY_NPM.test(folder) || (lastAdded >= 0 && index > lastAdded),
  );
  return withSearchPath(
    without(environment, (name) => SET_BY_NPM.test(name)),
    own,
    platform,
  );
}

/** `changes`, and a record of what they replace, so that whatever the agent has Ember start is free of them. */
export function recordReplaced(environment: Environment, changes: Environment): Environment {
  const replaced = Object.keys(changes).map((name) => [name, environment[name] ?? null]);
  return replaced.length === 0
    ? changes
    : { ...changes, [REPLACED_VARIABLE]: JSON.stringify(Object.fromEntries(replaced)) };
}

function undoAttachment(environment: Environment): Environment {
  const restored = { ...environment };
  const replaced = membersOf(jsonIn(environment[REPLACED_VARIABLE] ?? ""));
  for (const [name, value] of Object.entries(replaced)) {
    if (typeof value === "string") {
      restored[name] = value;
    } else {
      delete restored[name];
    }
  }
  delete restored[REPLACED_VARIABLE];
  return restored;
}

/** An app started from a dock has no locale, and then shells mangle every character past ASCII. */
function missingLocale(environment: Environment, platform: string): Environment {
  if (platform === "win32" || environment.LC_ALL || environment.LC_CTYPE || environment.LANG) {
    return {};
  }
  return { LANG: platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8" };
}

/** The home folder as a program with this environment sees it. */
export function homeIn(environment: Environment, platform: NodeJS.Platform): string | undefined {
  return (platform === "win32" ? environment.USERPROFILE : environment.HOME) || undefined;
}
