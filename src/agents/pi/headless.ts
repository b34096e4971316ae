import { join } from "node:path";
import { membersOf } from "../../domain/json/membersOf.ts";
import { type Connector, connectorsAmong } from "../../domain/run/connectors.ts";
import type { Headless, RunContext, RunPlan, Survey } from "../../domain/run/headless.ts";
import { parseSettings } from "../../domain/run/settingsText.ts";
import { agentFolder } from "./folder.ts";
import { reader } from "./runOutput.ts";

const STREAMED = ["--print", "--mode", "json", "--no-session", "--no-prompt-templates"];

/** An extension is code, whether the user's or the project's, and may do anything. */
const RESTRICTED = [...STREAMED, "--no-extensions", "--no-approve"];
const READING_TOOLS = "read,grep,find,ls";

function toolName(server: string, tool: string): string {
  return `mcp__${server}__${tool}`.replace(/\W/g, "_");
}

/** Pi's built-in MCP support would start the user's own servers too. This one reads no config. */
function serversExtension(servers: ReadonlyArray<Connector>): string {
  const registrations = servers.map(({ name, entry }) => {
    const config = { ...entry, exposure: "direct", toolExposure: undefined };
    return `  pi.registerMcpServer(${JSON.stringify(name)}, ${JSON.stringify(config)});`;
  });
  return `import { createMcpExtension } from "@earendil-works/pi-coding-agent";
export default async function (pi) {
  await createMcpExtension({ loadConfig: () => ({ servers: [], errors: [] }) })(pi);
${registrations.join("\n")}
}`;
}

/** Pi has no permissions of its own. */
function commandsExtension(commands: ReadonlyArray<string>): string {
  return `const allowed = ${JSON.stringify(commands)};
export default function (pi) {
  pi.on("tool_call", ({ toolName, input }) => {
    if (toolName === "bash" && !allowed.includes(input.command.trim())) {
      return { block: true, reason: "Only these commands may be run: " + JSON.stringify(allowed) };
    }
  });
}`;
}

function serversFile(context: RunContext): string {
  return join(agentFolder(context), "mcp.json");
}

function onlyToolsOf(servers: ReadonlyArray<Connector>, extension: string): RunPlan {
  const tools = servers.flatMap(({ name, tools }) => tools.map((tool) => toolName(name, tool))).join(",");
  if (tools === "") {
    return { args: [...RESTRICTED, "--no-mcp", "--no-tools"] };
  }
  return {
    args: [...RESTRICTED, "--extension", extension, "--tools", tools],
    files: { [extension]: serversExtension(servers) },
  };
}

export const headless: Headless = {
  reader,
  toolName,

  survey(context): Record<string, Survey> {
    return context.access.mode === "connectors" ? { servers: { file: serversFile(context) } } : {};
  },

  plan(context, surveyed) {
    const { access, scratch } = context;
    const extension = join(scratch, "ember.js");
    switch (access.mode) {
      case "readOnly":
        return { args: [...RESTRICTED, "--no-mcp", "--tools", READING_TOOLS] };
      case "namedTools": {
        const servers = access.servers.map(({ name, command, args, environment, tools, callSeconds }) => ({
          name,
          entry: { command, args, env: environment, timeout: callSeconds },
          tools,
        }));
        return onlyToolsOf(servers, extension);
      }
      case "connectors": {
        const own = membersOf(parseSettings(surveyed.servers, serversFile(context)).mcpServers);
        return onlyToolsOf(connectorsAmong(own, access.tools), extension);
      }
      case "edit":
        if (access.commands === "any") {
          return { args: STREAMED };
        }
        return {
          args: [...STREAMED, "--extension", extension, "--tools", `${READING_TOOLS},edit,write,bash`],
          files: { [extension]: commandsExtension(access.commands) },
        };
    }
  },
};
