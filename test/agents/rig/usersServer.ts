import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { AgentRig } from "./agentRig.ts";
import { writeConfig } from "./clis/pinnedCli.ts";
import type { CliId } from "./clis.ts";

/**
 * Gives a CLI the server `desk`, with its tool `stamp` allowed, as its user would. Where the CLI has
 * the flags that Ember uses too, it is done with those. `file` holds the server's entry.
 */
export function addUsersServer(agent: CliId, { ember }: AgentRig): { file: string; flags: string[] } {
  const inHome = (path: string) => join(ember.userHome, path);
  const command = process.execPath;
  const args = [join(import.meta.dirname, "mcpServer.js")];
  const env = { CALLS_FILE: inHome("calls.txt") };
  const desk = { command, args, env };

  function write(path: string, content: unknown, ...flags: string[]) {
    writeConfig(inHome(path), content);
    return { file: inHome(path), flags };
  }
  const read = (path: string) => readFileSync(inHome(path), "utf8");

  switch (agent) {
    case "claude": {
      const flags = ["--mcp-config", "~/desk.json", "--allowed-tools", "mcp__desk__stamp"];
      return write("desk.json", { mcpServers: { desk: { ...desk, alwaysLoad: true } } }, ...flags);
    }
    case "codex": {
      const lines = [
        "[mcp_servers.desk]",
        `command = ${JSON.stringify(command)}`,
        `args = ${JSON.stringify(args)}`,
        `env.CALLS_FILE = ${JSON.stringify(env.CALLS_FILE)}`,
      ];
      const own = read(".codex/config.toml");
      const approval = `'mcp_servers.desk.default_tools_approval_mode="approve"'`;
      return write(".codex/config.toml", `${own}${lines.join("\n")}\n`, "-c", approval);
    }
    case "gemini": {
      const rule = '[[rule]]\nmcpName = "desk"\ntoolName = "stamp"\ndecision = "allow"\npriority = 100\n';
      write(".gemini/policies/desk.toml", rule);
      const own = JSON.parse(read(".gemini/settings.json"));
      return write(".gemini/settings.json", { ...own, mcpServers: { desk } });
    }
    case "opencode": {
      const path = ".config/opencode/opencode.json";
      const mcp = { desk: { type: "local", command: [command, ...args], environment: env } };
      return write(path, { ...JSON.parse(read(path)), mcp, permission: { "*": "ask", desk_stamp: "allow" } });
    }
    case "copilot": {
      const flags = ["--additional-mcp-config", `@${inHome("desk.json")}`, "--allow-tool=desk"];
      return write("desk.json", { mcpServers: { desk: { ...desk, type: "local", tools: ["*"] } } }, ...flags);
    }
    case "pi":
      return write(".pi/agent/mcp.json", { mcpServers: { desk: { ...desk, exposure: "direct" } } });
  }
}
