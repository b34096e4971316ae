import { join } from "node:path";
import type { McpAttach } from "../../domain/attach/attach.ts";
import { hasFlag } from "../../domain/attach/commandLine.ts";
import { GUIDE_IN_TOOLS, SERVER_NAME } from "../../domain/mcp/tool.ts";
import { TOOL_TIMEOUT_SECONDS } from "../../domain/mcp/toolNames.ts";
import { isHeldToPlanning } from "./planning.ts";

const SERVERS_FILE = "ember-mcp.json";

/** Where an organisation fixes the list of servers, Claude Code takes none from its command line. */
const MANAGED_SERVERS = [
  "/etc/claude-code/managed-mcp.json",
  "/Library/Application Support/ClaudeCode/managed-mcp.json",
  "C:\\Program Files\\ClaudeCode\\managed-mcp.json",
];

export const mcp: McpAttach = {
  // Without `alwaysLoad` the model is told only the tools' names. With it, a prompt typed right at the
  // start has the tools, but may go out without the instructions.
  files({ server: { command, args } }) {
    const entry = {
      command,
      args: [...args, GUIDE_IN_TOOLS],
      alwaysLoad: true,
      timeout: TOOL_TIMEOUT_SECONDS * 1000,
    };
    return { [SERVERS_FILE]: JSON.stringify({ mcpServers: { [SERVER_NAME]: entry } }) };
  },

  additions(launch, { folder, server }) {
    const isManaged = MANAGED_SERVERS.some((file) => launch.readText(file) !== null);
    const isShutOut = hasFlag(launch.args, "--strict-mcp-config") && !isHeldToPlanning(launch.args);
    if (isManaged || isShutOut) {
      return {};
    }

    // Written with `=`, because either flag would take a prompt that follows it. Both add up when repeated.
    const allowed = server.harmlessTools.map((tool) => `mcp__${SERVER_NAME}__${tool}`);
    return { args: [`--mcp-config=${join(folder, SERVERS_FILE)}`, `--allowedTools=${allowed.join(",")}`] };
  },
};
