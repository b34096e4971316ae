import { join } from "node:path";
import { type Headless, namedTools } from "../../domain/run/headless.ts";
import type { McpServer } from "../../domain/run/request.ts";
import { reader } from "./runOutput.ts";

const STREAMED = ["--print", "--mode", "json", "--no-session", "--no-prompt-templates"];

/** An extension is code, whether the user's or the project's, and may do anything. */
const RESTRICTED = [...STREAMED, "--no-extensions", "--no-approve"];
const READING_TOOLS = "read,grep,find,ls";

function toolName(server: string, tool: string): string {
  return `mcp__${server}__${tool}`;
}

/** Pi's built-in MCP support would start the user's own servers too. This one reads no config. */
function serversExtension(servers: ReadonlyArray<McpServer>): string {
  const registrations = servers.map(({ name, command, args, environment }) => {
    const config = { command, args, env: environment, exposure: "direct" };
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

export const headless: Headless = {
  reader,
  toolName,

  plan({ access, scratch }) {
    const extension = join(scratch, "ember.js");
    switch (access.mode) {
      case "readOnly":
        return { args: [...RESTRICTED, "--no-mcp", "--tools", READING_TOOLS] };
      case "namedTools": {
        const tools = namedTools(access, toolName).join(",");
        if (tools === "") {
          return { args: [...RESTRICTED, "--no-mcp", "--no-tools"] };
        }
        return {
          args: [...RESTRICTED, "--extension", extension, "--tools", tools],
          files: { [extension]: serversExtension(access.servers) },
        };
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
