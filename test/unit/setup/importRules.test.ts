import { describe, expect, it } from "vitest";
import { findViolations } from "../../../scripts/imports/violations.ts";
import { folderWith } from "../../support/folderWith.ts";

function check(files: Record<string, string>) {
  return findViolations(folderWith(files), ["claude", "cursor", "pi"]);
}

describe("the import rules", () => {
  it("pass what the table allows", () => {
    const files = {
      "src/agents/list.ts": 'import "./claude/agent.ts";',
      "src/agents/claude/agent.ts": 'import "../../domain/a.ts"; export const id = "claude";',
      "layers/Live.ts": 'import "./Pty/PtyLive.ts";',
      "layers/Pty/PtyLive.ts": 'import "../../services/Pty.ts"; import "../../src/agents/list.ts";',
      "src/cli/local/run.ts": 'import "../../../layers/Local.ts"; import "../../commands/run.ts";',
      "src/desktop/main.ts": 'import { app } from "electron";',
      "src/ui/pages/todo/Todo.tsx": 'import "../../kit/kit.css?inline"; export const page = <p />;',
      "src/domain/a.ts": '// import "../../services/Pty.ts"; is what "claude" must not do',
    };
    expect(check(files)).toEqual([]);
  });

  it.each([
    ["src/domain/a.ts", 'import type { Pty } from "../../services/Pty.ts";'],
    ["src/domain/a.ts", 'type Pty = import("../../services/Pty.ts").Pty;'],
    ["src/domain/a.ts", 'export * from "../client/a.ts";'],
    ["src/domain/a.ts", 'export { a } from "../domainLike/a.ts";'],
    ["src/domain/a.ts", 'import "./b";'],
    ["src/cli/main.ts", 'await import("../../layers/Local.ts");'],
    ["src/agents/pi/agent.ts", 'import "../claude/agent.ts";'],
    ["src/commands/a.ts", 'import "../agents/claude/agent.ts";'],
    ["layers/Pty/a.ts", 'import "../Store/a.ts";'],
    ["src/host/main.ts", 'import "../../layers/Pty/a.ts";'],
    ["src/ui/pages/todo/a.tsx", 'import "../notes/a.tsx";'],
    ["src/client/a.ts", 'require("electron/main");'],
    ["src/unlisted/a.ts", 'import "../domain/a.ts";'],
  ])("refuse in %s: %s", (file, source) => {
    expect(check({ [file]: `\n${source}` })).toEqual([expect.stringContaining(`${file}:2 imports`)]);
  });

  it("find a cycle, even one of types", () => {
    const files = {
      "src/domain/a.ts": 'import "./b.ts";',
      "src/domain/b.ts": 'import type { A } from "./a.ts";',
    };
    expect(check(files)).toEqual(["Import cycle: src/domain/a.ts → src/domain/b.ts → src/domain/a.ts"]);
  });

  it.each([
    'run("claude");',
    "const flags = { claude: 1 };",
    'card.agent === "cursor";',
    'findAgent("pi");',
    'switch (agentId) { case "cursor": }',
  ])("find the agent id in %s", (source) => {
    expect(check({ "src/commands/a.ts": source })).toEqual([expect.stringContaining("names the agent")]);
  });

  it("let an id stand where it is an ordinary word", () => {
    expect(check({ "src/domain/a.ts": 'const theme = { cursor: "red" }; paint("cursor");' })).toEqual([]);
  });

  it("report a file that does not parse", () => {
    expect(check({ "src/domain/a.ts": "import {" })).toEqual([expect.stringContaining("does not parse")]);
  });
});
