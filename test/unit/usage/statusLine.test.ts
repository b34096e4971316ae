import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { placeOf } from "../../../layers/Attachments/place.ts";
import { statusLineAdditions, statusLineFiles } from "../../../src/agents/claude/statusLine.ts";
import { folderWith } from "../../support/folderWith.ts";
import { eventually } from "../../support/liveProcesses.ts";

const line = (command: string) => JSON.stringify({ statusLine: { type: "command", command } });
const TOOLS = { platform: "linux", folder: "/attach", client: ["/it's/client"] };

function additions(files: Record<string, string>, args: string[] = [], tools = TOOLS, cwd = "project") {
  const home = folderWith(files);
  const environment = { HOME: home, USERPROFILE: home, PATH: join(home, "bin") };
  return statusLineAdditions({ ...placeOf(join(home, cwd), environment, home), args, newId: "" }, tools);
}

describe("whose status line runs under Ember's", () => {
  const FILES = {
    ".claude/settings.json": `\uFEFF${line("user")}\r\n`,
    "project/.claude/settings.json": line("project"),
    "project/.claude/settings.local.json": "\r\n",
    "project/mine.json": line("file"),
  };

  test.for([
    [[], "project"],
    [["--setting-sources", "user,local"], "user"],
    [["--setting-sources="], ""],
    [["--settings", "mine.json"], "file"],
    [["--settings=mine.json", "--settings", line("inline")], "inline"],
  ])("with %j it is the one called %j", ([args, command]) => {
    expect(additions(FILES, args).environment).toEqual({ EMBER_ATTACH_STATUS_LINE: command });
  });

  test.for([
    ["below a repository's top", { "top/.git/HEAD": "" }, "top/below"],
    ["in one of its worktrees", { "linked/.git": "gitdir: ../top/.git/worktrees/linked\n" }, "linked"],
  ])("%s it is the one in the local settings at that top", ([, git, cwd]) => {
    const files = { ...git, "top/.claude/settings.local.json": line("local") };
    expect(additions(files, [], TOOLS, cwd).environment).toEqual({ EMBER_ATTACH_STATUS_LINE: "local" });
  });

  test("it is the one in the folder that CLAUDE_CONFIG_DIR names", () => {
    const home = folderWith({ ".claude/settings.json": line("usual"), "work/settings.json": line("work") });
    const environment = { HOME: home, USERPROFILE: home, CLAUDE_CONFIG_DIR: join(home, "work") };
    const launch = { ...placeOf(join(home, "project"), environment, home), args: [], newId: "" };
    expect(statusLineAdditions(launch, TOOLS).environment).toEqual({ EMBER_ATTACH_STATUS_LINE: "work" });
  });

  test("the rest of the user's --settings is repeated after them", () => {
    const settings = { model: "a b", statusLine: { type: "command", command: "mine", padding: 2 } };
    const { args, lastArgs } = additions({}, ["--settings", JSON.stringify(settings)]);
    expect(args).toBeUndefined();
    expect(JSON.parse(lastArgs[0].slice("--settings=".length))).toEqual({
      model: "a b",
      statusLine: { type: "command", command: expect.stringContaining("StatusLine"), padding: 2 },
    });
  });

  const FLAG = ["--settings", "mine.json"];
  test.for([
    ["a file with variables", { "project/mine.json": '{"env":{"KEY":"secret"}}' }, FLAG],
    [
      "a file with a rule that starts from its folder",
      { "project/mine.json": '{"permissions":{"deny":["Edit(/a)"]}}' },
      FLAG,
    ],
    [
      "a file that is too long to repeat",
      { "project/mine.json": line("x").replace("{", `{"a":"${"x".repeat(7000)}",`) },
      FLAG,
    ],
    ["a file that is missing", {}, FLAG],
    ["flags that end in --", { "project/mine.json": "{}" }, [...FLAG, "--", "Hello"]],
    ["settings that do not parse", { ".claude/settings.json": "{" }, []],
    ["a wrapper with settings of its own", { "bin/claude": '#!/bin/sh\nexec real --settings x "$@"' }, []],
  ])("nothing is added for %s", ([, files, args]) => {
    expect(additions(files, args)).toEqual({});
  });

  test("on Windows it is added only where no shell could change anything", () => {
    const windows = { platform: "win32", folder: "C:\\a", client: ["C:\\node.exe", "C:\\client.js"] };
    expect(additions({}, [], windows).args).toHaveLength(1);
    expect(additions({ ".claude/settings.json": line("mine") }, [], windows)).toEqual({});
    expect(additions({}, [], { ...windows, client: ["C:\\A B\\node.exe"] })).toEqual({});
  });
});

describe.skipIf(process.platform === "win32")("the command", () => {
  const INPUT = '{"a":"100% \\n $HOME `x` 世"}\n\n';

  function run(usersCommand: string, client = "#!/bin/sh\ncat > heard; echo stray >&2") {
    const cwd = folderWith({ "it's/client": client });
    const [settings] = Object.values(statusLineFiles({ ...TOOLS, client: [join(cwd, "it's/client")] }));
    const env = { PATH: "/usr/bin:/bin", EMBER_ATTACH_STATUS_LINE: usersCommand };
    const options = { cwd, env, input: INPUT, encoding: "utf8", stdio: "pipe" };
    const printed = execFileSync("/bin/sh", ["-c", JSON.parse(settings).statusLine.command], options);
    return { printed, heard: () => readFileSync(join(cwd, "heard"), "utf8") };
  }

  test("hands the same bytes to Ember and to the user's, and prints only what theirs does", async () => {
    for (const [command, printed] of [
      ["cat # mine", INPUT],
      ["", ""],
    ]) {
      const result = run(command);
      expect(result.printed).toBe(printed);
      await eventually(() => expect(result.heard()).toBe(INPUT));
    }
  });

  test("runs the user's when Ember's is broken, and fails as theirs does", () => {
    expect(run("cat", "not a program").printed).toBe(INPUT);
    expect(() => run("cat; exit 3")).toThrow(expect.objectContaining({ status: 3 }));
  });
});
