import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { dropName } from "../../../src/domain/pane/dropName.ts";
import { quotePath, quotingOf } from "../../../src/domain/pane/quotePath.ts";
import { folderWith } from "../../support/folderWith.ts";
import { isInstalled } from "../../support/systemPrograms.ts";

const PATHS = [
  "/a b/it's",
  '/"$HOME" `id` $(id);',
  "/back\\slash\\",
  "/\\'",
  "/!! * {a,b} %x% #",
  "/‘curly’ 日本",
];

describe.skipIf(process.platform === "win32")("a quoted path is read back whole", () => {
  test.for(["sh", "bash", "zsh", "fish", "pwsh"])("by %s", (shell, { skip }) => {
    skip(!isInstalled(shell));
    const words = PATHS.map((path) => quotePath(path, quotingOf(shell))).join(" ");
    const script = `${shell === "pwsh" ? "Write-Output" : "printf '%s\\n'"} ${words}`;
    const env = {
      PATH: process.env.PATH,
      HOME: folderWith(),
      LANG: "C.UTF-8",
      POWERSHELL_TELEMETRY_OPTOUT: "1",
    };
    expect(execFileSync(shell, ["-c", script], { env, encoding: "utf8" }).trimEnd().split("\n")).toEqual(
      PATHS,
    );
  });
});

test("a shell is known by any spelling of its program", () => {
  const programs = ["-zsh", "/usr/bin/fish", "C:\\Windows\\CMD.EXE", "powershell.exe", "vim"];
  expect(programs.map(quotingOf)).toEqual(["posix", "fish", "cmd", "powershell", undefined]);
});

test("a copy's name is safe on any system, and keeps its extension", () => {
  const names = ["..", "", "NUL.txt", "a:b?.png", `${"長".repeat(300)}.png`];
  expect(names.map(dropName)).toEqual(["file", "file", "_NUL.txt", "a_b_.png", `${"長".repeat(56)}.png`]);
});
