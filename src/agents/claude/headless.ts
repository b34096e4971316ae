import { join } from "node:path";
import { withParts } from "../../domain/run/commandLines.ts";
import { type Headless, namedTools, type Survey } from "../../domain/run/headless.ts";
import { type Access, serversOf } from "../../domain/run/request.ts";
import { connectorGate } from "./connectorGate.ts";
import { reader } from "./runOutput.ts";

const STREAMED = ["--print", "--output-format=stream-json", "--verbose", "--include-partial-messages"];

function toolName(server: string, tool: string): string {
  return `mcp__${server}__${tool}`;
}

function allowRules(access: Access): ReadonlyArray<string> {
  if (access.mode !== "edit") {
    return namedTools(access, toolName);
  }
  return access.commands === "any"
    ? ["Bash"]
    : withParts(access.commands).map((command) => `Bash(${command})`);
}

export const headless: Headless = {
  reader,
  toolName,

  // Leaving out a project's settings also leaves out its instructions.
  survey({ access, project }): Record<string, Survey> {
    return access.mode === "readOnly" ? { instructions: { file: join(project, "CLAUDE.md") } } : {};
  },

  // Flags are written `--flag=value`, because several would otherwise take the words after them.
  plan({ access, scratch, budgetUsd }, { instructions = "" }) {
    const settingsFile = join(scratch, "settings.json");
    const permissions = { allow: allowRules(access) };
    const budget = budgetUsd === undefined ? [] : [`--max-budget-usd=${budgetUsd}`];
    const args = [...STREAMED, ...budget, "--no-session-persistence", `--settings=${settingsFile}`];
    if (access.mode === "edit") {
      const files = { [settingsFile]: JSON.stringify({ permissions }) };
      return { args: [...args, "--permission-mode=acceptEdits"], files };
    }

    if (access.mode === "connectors") {
      const gate = connectorGate(access.tools, scratch);
      const settings = JSON.stringify({ permissions: gate.permissions, disableAllHooks: true });
      return {
        args: [...args, "--tools=", "--setting-sources=user", "--disable-slash-commands", ...gate.args],
        files: { ...gate.files, [settingsFile]: settings },
      };
    }

    const instructionsFile = join(scratch, "instructions.md");
    const serversFile = join(scratch, "mcp.json");
    const servers = serversOf(access).map((server) => [
      server.name,
      {
        command: server.command,
        args: server.args,
        env: server.environment,
        alwaysLoad: true,
        timeout: server.callSeconds && server.callSeconds * 1000,
      },
    ]);
    return {
      args: [
        ...args,
        // A permission mode alone yields to the user's allow rules. A tool that is not there cannot.
        `--tools=${access.mode === "readOnly" ? "Read,Glob,Grep" : ""}`,
        "--permission-mode=dontAsk",
        // A project's settings can name programs to run, and headless runs ask for no trust.
        "--setting-sources=user",
        `--append-system-prompt-file=${instructionsFile}`,
        "--strict-mcp-config",
        `--mcp-config=${serversFile}`,
        "--disable-slash-commands",
      ],
      files: {
        [settingsFile]: JSON.stringify({ permissions, disableAllHooks: true }),
        [instructionsFile]: instructions,
        [serversFile]: JSON.stringify({ mcpServers: Object.fromEntries(servers) }),
      },
    };
  },
};
