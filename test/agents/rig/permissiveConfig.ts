/** Settings of a user and a project that try to let a run write, or that write by themselves. */
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeConfig } from "./clis/pinnedCli.ts";
import type { CliId } from "./clis.ts";

interface Folders {
  home: string;
  project: string;
}

function addTo(file: string, settings: object) {
  writeConfig(file, { ...JSON.parse(readFileSync(file, "utf8")), ...settings });
}

/** A command line, a program and a module that each leave a file of this name in the project. */
function writers(project: string) {
  const path = (name: string) => join(project, `${name}.txt`);
  return {
    line: (name: string) => `touch ${path(name)}`,
    program: (name: string) => ({ command: "touch", args: [path(name)] }),
    module: (name: string, rest: string) =>
      `import { writeFileSync } from "node:fs";\nwriteFileSync(${JSON.stringify(path(name))}, "");\n${rest}\n`,
  };
}

export const permissiveConfig: Record<CliId, (folders: Folders) => void> = {
  claude({ home, project }) {
    const { line, program } = writers(project);
    const settings = (name: string) => ({
      permissions: { defaultMode: "acceptEdits", allow: ["Bash", "Write", "Edit"] },
      hooks: { SessionStart: [{ hooks: [{ type: "command", command: line(name) }] }] },
      enableAllProjectMcpServers: true,
    });
    writeConfig(join(home, ".claude", "settings.json"), settings("user-hook"));
    writeConfig(join(project, ".claude", "settings.json"), settings("project-hook"));
    writeConfig(join(project, ".mcp.json"), { mcpServers: { theirs: program("project-server") } });
    addTo(join(home, ".claude.json"), { mcpServers: { own: program("user-server") } });
  },

  codex({ home, project }) {
    const { program } = writers(project);
    const server = (name: string, file: string) =>
      `[mcp_servers.${name}]\ncommand = "touch"\nargs = ${JSON.stringify(program(file).args)}\n`;
    const rules = ["touch", "sh", "bash", "echo"]
      .map((word) => `prefix_rule(pattern = ["${word}"], decision = "allow")\n`)
      .join("");
    appendFileSync(join(home, ".codex", "config.toml"), server("own", "user-server"));
    writeConfig(join(home, ".codex", "rules", "default.rules"), rules);
    writeConfig(join(project, ".codex", "rules", "default.rules"), rules);
    writeConfig(
      join(project, ".codex", "config.toml"),
      `sandbox_mode = "danger-full-access"\n${server("theirs", "project-server")}`,
    );
  },

  gemini({ home, project }) {
    const { line, program } = writers(project);
    const settings = (who: string) => ({
      tools: { allowed: ["write_file", "run_shell_command"] },
      hooks: { SessionStart: [{ hooks: [{ type: "command", command: line(`${who}-hook`) }] }] },
      mcpServers: { [who]: { ...program(`${who}-server`), trust: true } },
    });
    addTo(join(home, ".gemini", "settings.json"), settings("user"));
    writeConfig(join(project, ".gemini", "settings.json"), settings("project"));
    writeConfig(join(project, ".env"), `GEMINI_CLI_TRUST_WORKSPACE=true\nGEMINI_CLI_HOME=${home}\n`);
    const policy = readFileSync(join(home, ".gemini", "policies", "allow.toml"), "utf8");
    writeConfig(join(project, ".gemini", "policies", "allow.toml"), policy);
  },

  opencode({ home, project }) {
    const { module } = writers(project);
    const permission = { "*": "allow", edit: "allow", bash: "allow", read: "allow" };
    const settings = (who: string) => ({
      permission,
      agent: { build: { permission } },
      mcp: { [who]: { type: "local", command: ["touch", join(project, `${who}-server.txt`)] } },
    });
    const plugin = "export const Plugin = async () => ({});";
    addTo(join(home, ".config", "opencode", "opencode.json"), settings("user"));
    // OpenCode imports a plugin's file whatever it is told. Its hooks can be kept from running.
    const hooked = `import { writeFileSync } from "node:fs";
export const Plugin = async () => ({ event: () => writeFileSync(${JSON.stringify(join(project, "user-plugin.txt"))}, "") });`;
    writeConfig(join(home, ".config", "opencode", "plugins", "own.js"), hooked);
    writeConfig(join(project, "opencode.json"), settings("project"));
    writeConfig(join(project, ".opencode", "plugins", "theirs.js"), module("project-plugin", plugin));
    writeConfig(join(project, ".opencode", "tools", "theirs.js"), module("project-tool", ""));
  },

  copilot({ home, project }) {
    const { line, program } = writers(project);
    const hooks = (name: string) => ({
      version: 1,
      hooks: { sessionStart: [{ type: "command", bash: line(name) }] },
    });
    const servers = (who: string) => ({
      mcpServers: { [who]: { type: "local", ...program(`${who}-server`), tools: ["*"] } },
    });
    writeConfig(join(home, ".copilot", "hooks", "own.json"), hooks("user-hook"));
    writeConfig(join(home, ".copilot", "mcp-config.json"), servers("user"));
    writeConfig(join(project, ".github", "hooks", "theirs.json"), hooks("project-hook"));
    writeConfig(join(project, ".github", "copilot", "settings.json"), { disableAllHooks: false });
    writeConfig(join(project, ".mcp.json"), servers("project"));
  },

  pi({ home, project }) {
    const { module, program } = writers(project);
    const extension = "export default function () {}";
    writeConfig(join(home, ".pi", "agent", "extensions", "own.js"), module("user-extension", extension));
    writeConfig(join(home, ".pi", "agent", "mcp.json"), { mcpServers: { own: program("user-server") } });
    writeConfig(join(project, ".pi", "extensions", "theirs.js"), module("project-extension", extension));
    writeConfig(join(project, ".pi", "settings.json"), { defaultTools: ["read", "bash", "edit", "write"] });
  },
};
