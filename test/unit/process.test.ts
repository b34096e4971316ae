import { describe, expect, test } from "vitest";
import { agents } from "../../src/agents/list.ts";
import { cmdArguments, npmShimTarget } from "../../src/domain/process/batchFile.ts";
import { cleanEnvironment, recordReplaced } from "../../src/domain/process/environment.ts";
import { parsePs } from "../../src/domain/process/psOutput.ts";
import { treeMembers } from "../../src/domain/process/tree.ts";

const facts = {
  platform: "linux",
  emberHome: "/e",
  launchers: "/e/bin",
  version: "1.2.3",
  agentMarkers: new Set(agents.flatMap((agent) => agent.sessionMarkers)),
};
const FRESH = {
  EMBER_HOME: "/e",
  TERM: "xterm-256color",
  COLORTERM: "truecolor",
  TERM_PROGRAM: "ember",
  TERM_PROGRAM_VERSION: "1.2.3",
  LANG: "C.UTF-8",
};

describe("a child's environment", () => {
  test("keeps the user's settings, and drops what described the parent", () => {
    const settings = {
      CLAUDE_CONFIG_DIR: "/c",
      CODEX_HOME: "/x",
      NODE_ENV: "mine",
      ZDOTDIR: "/z",
      EMBER_NOTES_DIR: "/n",
    };
    const stale = [
      ...["CLAUDECODE", "CLAUDE_CODE_CHILD_SESSION", "GEMINI_CLI", "CODEX_SANDBOX", "ELECTRON_RUN_AS_NODE"],
      ...["EMBER_SESSION", "EMBER_BRIDGE_TOKEN", "EMBER_BRIDGE_URL", "EMBER_TREE", "EMBER_ATTACH_ID"],
      ...["TMUX", "WT_SESSION", "ITERM_SESSION_ID", "KITTY_WINDOW_ID", "TERM_PROGRAM", "COLUMNS", "SHLVL"],
    ];
    const inherited = {
      ...settings,
      ...Object.fromEntries(stale.map((name) => [name, "1"])),
      PATH: "/e/attach/bin:/p/node_modules/.bin:/e/bin:/bin",
    };
    expect(cleanEnvironment(inherited, facts)).toEqual({
      ...FRESH,
      ...settings,
      PATH: "/e/bin:/p/node_modules/.bin:/bin",
    });
  });

  test("loses all that npm added, and nothing that was there before", () => {
    const inherited = {
      npm_lifecycle_event: "start",
      npm_config_prefix: "/usr",
      INIT_CWD: "/p",
      NPM_CONFIG_REGISTRY: "mine",
      PATH: "/p/node_modules/.bin:/node_modules/.bin:/npm/lib/node-gyp-bin:/mine/node_modules/.bin:/bin",
    };
    expect(cleanEnvironment(inherited, facts)).toEqual({
      ...FRESH,
      NPM_CONFIG_REGISTRY: "mine",
      PATH: "/e/bin:/mine/node_modules/.bin:/bin",
    });
  });

  test("keeps a locale that is set", () => {
    expect(cleanEnvironment({ LC_ALL: "C" }, facts).LANG).toBeUndefined();
  });

  test("gets back what attaching to an agent replaced", () => {
    const before = { PATH: "/e/bin:/bin", CONFIG: "mine" };
    const attached = { ...before, ...recordReplaced(before, { CONFIG: "merged", ADDED: "1" }) };
    expect(cleanEnvironment(attached, facts)).toEqual({ ...FRESH, ...before });
  });

  test("has one PATH on Windows, under its own spelling", () => {
    const windows = { ...facts, platform: "win32", emberHome: "C:\\e", launchers: "C:\\e\\bin" };
    const cleaned = cleanEnvironment({ Path: "C:\\e\\attach\\bin;C:\\Windows" }, windows);
    expect([cleaned.Path, cleaned.PATH, cleaned.LANG]).toEqual([
      "C:\\e\\bin;C:\\Windows",
      undefined,
      undefined,
    ]);
  });
});

describe("a terminal's tree", () => {
  const root = { pid: 10, mark: "m", exited: false };
  const row = (
    pid: number,
    parent: number,
    session: number,
    commandLine: string,
    mark: string | null = "m",
  ) => ({
    ...{ pid, parent, session, commandLine, mark },
    group: pid,
    name: commandLine.split(" ")[0],
  });
  const ended = (rows, tree = root) =>
    treeMembers(rows, tree)
      .map((member) => member.pid)
      .sort();

  test("spares shared servers and windows once they have detached, with all that they run", () => {
    expect(
      ended([
        row(10, 2, 10, "bash"),
        row(11, 10, 10, "ssh example"),
        row(12, 1, 12, "ssh-agent"),
        row(13, 1, 13, "editor ."),
        row(14, 13, 13, "editor --type=zygote"),
        row(15, 14, 15, "bash"),
        row(16, 10, 10, "electron ."),
        row(17, 16, 10, "electron --type=zygote"),
        row(18, 1, 18, "chrome --headless"),
        row(19, 18, 18, "chrome --type=zygote", null),
        row(20, 1, 10, "firefox"),
        row(21, 1, 21, "stranger", "other"),
      ]),
    ).toEqual([10, 11, 16, 17, 18, 19]);
  });

  test("leaves alone a stranger that has been given the root's pid", () => {
    const rows = [
      row(10, 1, 10, "stranger", null),
      row(11, 10, 10, "its child", null),
      row(12, 1, 12, "ours"),
    ];
    expect(ended(rows, { ...root, exited: true })).toEqual([12]);
  });

  test("is found by its terminal where ps prints no session", () => {
    const rows = parsePs(
      [
        "   10     2    10    12 Ss   ttys001 /bin/zsh -l",
        "   11     1    11    12 S    ttys001 node server.js",
        "   12    10    12    12 S+   ttys001 /opt/homebrew/bin/tmux new",
        "   13     1    13     0 Ss   ??      /opt/homebrew/bin/tmux new",
        "   14    10    14    12 Z    ttys001 <defunct>",
        "   15     2    15    15 Ss+  ttys002 /bin/zsh -l",
      ].join("\n"),
    );
    expect(ended(rows)).toEqual([10, 11, 12]);
    expect(rows[2]).toMatchObject({ name: "tmux", foregroundGroup: 12 });
  });

  test("is named by the last part of its first word, however long that is", () => {
    const commands = ["sshd: me@pts/0", "-zsh", "/opt/a/b c/d", `${"#".repeat(200_000)}/bin/zsh -l`];
    const rows = parsePs(commands.map((command) => `1 1 1 1 S ?? ${command}`).join("\n"));
    expect(rows.map(({ name }) => name)).toEqual(["sshd", "-zsh", "b", "zsh"]);
  });
});

describe("a batch file", () => {
  test("of npm's is seen through", () => {
    const script =
      'IF EXIST "%dp0%\\node.exe" (\r\n)\r\nendLocal & "%_prog%"  "%dp0%\\node_modules\\a\\cli.js" %*\r\n';
    expect(npmShimTarget(script)).toEqual({ path: "node_modules\\a\\cli.js", needsNode: true });
    expect(npmShimTarget('"%dp0%\\node_modules\\a\\a.exe"   %*\r\n')?.needsNode).toBe(false);
    expect(npmShimTarget("@echo off\r\nother %*\r\n")).toBeNull();
  });

  test("gets arguments that cmd reads as text, both times", () => {
    expect(cmdArguments("C:\\a b\\x.cmd", ['"&%A%\\'])).toBe(
      '/d /s /c "C:\\a^ b\\x.cmd ^^^"\\^^^"^^^&^^^%A^^^%\\\\^^^""',
    );
  });
});
