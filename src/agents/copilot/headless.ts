import { join } from "node:path";
import { membersOf } from "../../domain/json/membersOf.ts";
import { type Connector, connectorsAmong } from "../../domain/run/connectors.ts";
import type { Headless, RunContext, Survey } from "../../domain/run/headless.ts";
import { serversOf } from "../../domain/run/request.ts";
import { parseSettings } from "../../domain/run/settingsText.ts";
import { allowedCommands } from "./allowedCommands.ts";
import { copilotHome } from "./folder.ts";
import { reader } from "./runOutput.ts";

export const READING_TOOLS = ["view", "grep", "rg", "glob"];

/** What a restricted run leaves out of the user's folder: whatever runs programs, and its history. */
const LEFT_OUT = [
  "mcp-config.json",
  "lsp-config.json",
  "hooks",
  "extensions",
  "installed-plugins",
  "session-state",
];

function toolName(server: string, tool: string): string {
  return `${server}-${tool}`;
}

function connectorsFor(context: RunContext, serversText: string | undefined): ReadonlyArray<Connector> {
  if (context.access.mode !== "connectors") {
    return [];
  }
  const own = parseSettings(serversText, join(copilotHome(context), "mcp-config.json"));
  return connectorsAmong(membersOf(own.mcpServers), context.access.tools, { only: "tools" });
}

export const headless: Headless = {
  reader,
  toolName,

  // These are loaded in a folder that the user trusts, and they can turn hooks back on.
  projectPrograms: [
    ...[".github/hooks", ".github/copilot", ".github/mcp.json", ".github/lsp.json", ".github/extensions"],
    ...[".mcp.json", ".vscode/mcp.json", ".claude/settings.json", ".claude/settings.local.json"],
  ],

  survey(context): Record<string, Survey> {
    const settings = { file: join(copilotHome(context), "settings.json") };
    if (context.access.mode === "connectors") {
      return { settings, servers: { file: join(copilotHome(context), "mcp-config.json") } };
    }
    return context.access.mode === "edit" ? {} : { settings };
  },

  plan(context, surveyed) {
    const { access, scratch } = context;
    const report = join(scratch, "usage.json");
    const args = ["--output-format=json", "--no-ask-user", `--usage-output-file=${report}`];
    if (access.mode === "edit") {
      if (access.commands === "any") {
        return { args: [...args, "--allow-all"], report };
      }
      const plugin = allowedCommands(access.commands, scratch);
      return { ...plugin, args: [...args, "--allow-tool=write", ...plugin.args], report };
    }

    // No flag turns hooks off, so the run gets a home of its own.
    const source = copilotHome(context);
    const target = join(scratch, "home");
    const settings = {
      ...parseSettings(surveyed.settings, join(source, "settings.json")),
      disableAllHooks: true,
    };
    const named = serversOf(access).map(({ name, command, args, environment, tools, callSeconds }) => ({
      name,
      entry: { type: "local", command, args, env: environment, timeout: callSeconds && callSeconds * 1000 },
      tools,
    }));
    const servers = [...named, ...connectorsFor(context, surveyed.servers)];
    const entries = servers.map(({ name, entry, tools }) => [name, { ...entry, tools }]);
    const serverTools = servers.flatMap(({ name, tools }) => tools.map((tool) => toolName(name, tool)));
    const tools = access.mode === "readOnly" ? READING_TOOLS : serverTools;

    return {
      args: [
        ...args,
        // An empty list would make every tool available.
        `--available-tools=${tools.join(",") || "none"}`,
        ...["--deny-tool=write", "--deny-tool=shell", "--disable-builtin-mcps"],
        ...servers.map((server) => `--allow-tool=${server.name}`),
        // `--add-dir` would load the project's own agents.
        ...(context.startsApart ? ["--allow-all-paths"] : []),
      ],
      environment: { COPILOT_HOME: target, COPILOT_ALLOW_ALL: undefined },
      overlay: { source, target, except: LEFT_OUT },
      files: {
        [join(target, "settings.json")]: JSON.stringify(settings),
        [join(target, "mcp-config.json")]: JSON.stringify({ mcpServers: Object.fromEntries(entries) }),
      },
      report,
    };
  },
};
