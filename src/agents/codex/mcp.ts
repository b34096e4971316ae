import * as Schema from "effect/Schema";
import type { McpAttach } from "../../domain/attach/attach.ts";
import { hasFlag } from "../../domain/attach/commandLine.ts";
import { shape } from "../../domain/json/shape.ts";
import { SERVER_NAME, SERVER_VARIABLES } from "../../domain/mcp/tool.ts";
import { TOOL_TIMEOUT_SECONDS } from "../../domain/mcp/toolNames.ts";
import { readConfigs } from "./userConfig.ts";

/** Codex's own 10 seconds can pass on a machine that is busy with other agents. */
const START_SECONDS = 30;

const withOwnEntry = shape({ mcp_servers: Schema.Struct({ [SERVER_NAME]: Schema.Unknown }) });

export const mcp: McpAttach = {
  additions(launch, { server }) {
    // Codex would mix the two entries field by field, and refuses to start on some mixtures.
    const isUsers = readConfigs(launch)?.some((config) => withOwnEntry(config)) ?? true;
    if (isUsers || hasFlag(launch.args, "--remote", "--cloud")) {
      return {};
    }

    // JSON's strings and arrays are TOML's too.
    const fields = [
      `command=${JSON.stringify(server.command)}`,
      `args=${JSON.stringify(server.args)}`,
      `env_vars=${JSON.stringify(SERVER_VARIABLES)}`,
      `startup_timeout_sec=${START_SECONDS}`,
      `tool_timeout_sec=${TOOL_TIMEOUT_SECONDS}`,
      // Otherwise the model sees neither the tools nor the instructions until it searches for them.
      'omit_tools_from=["deferred"]',
      ...server.harmlessTools.map((tool) => `tools.${tool}.approval_mode="approve"`),
    ];
    return { args: ["-c", `mcp_servers.${SERVER_NAME}={${fields.join(",")}}`] };
  },
};
