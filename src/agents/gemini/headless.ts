import { join } from "node:path";
import { membersOf } from "../../domain/json/membersOf.ts";
import { withParts } from "../../domain/run/commandLines.ts";
import { type Connector, connectorsAmong } from "../../domain/run/connectors.ts";
import type { Headless, RunContext, RunPlan, Survey } from "../../domain/run/headless.ts";
import { type Access, serversOf } from "../../domain/run/request.ts";
import { parseSettings, type SettingsObject } from "../../domain/run/settingsText.ts";
import { escapeRegex } from "../../domain/text/escapeRegex.ts";
import { geminiFolder } from "./folder.ts";
import { reader } from "./runOutput.ts";

type Rule = Readonly<Record<string, string | number | boolean | ReadonlyArray<string>>>;

/** With `--skip-trust`, a folder that the user has not trusted is worked in, and its settings ignored. */
const STREAMED = ["--output-format=stream-json", "--skip-trust"];
export const READING_TOOLS = ["read_file", "read_many_files", "list_directory", "glob", "grep_search"];

/** What a restricted run leaves out of the user's folder: whatever runs programs, and its history. */
const LEFT_OUT = [
  "trustedFolders.json",
  "policies",
  "extensions",
  "agents",
  "tmp",
  "history",
  "projects.json",
];

/** Gemini's own ten attempts take almost four minutes to report a rate limit. */
const ATTEMPTS = 3;

/** The MCP servers of a run: those that it names, or the user's own. */
function serversFor(access: Access, own: SettingsObject): ReadonlyArray<Connector> {
  if (access.mode === "connectors") {
    const ownLimits = { only: "includeTools", except: "excludeTools" };
    return connectorsAmong(membersOf(own.mcpServers), access.tools, ownLimits);
  }
  return serversOf(access).map(({ name, command, args, environment, tools, callSeconds }) => ({
    name,
    entry: { command, args, env: environment, timeout: callSeconds && callSeconds * 1000 },
    tools,
  }));
}

function policyFor(access: Access, servers: ReadonlyArray<Connector>): string {
  const lines = rulesFor(access, servers).flatMap((rule) => [
    "[[rule]]",
    ...Object.entries(rule).map(([key, value]) => `${key} = ${JSON.stringify(value)}`),
  ]);
  return `${lines.join("\n")}\n`;
}

/** The pattern is matched against the call's JSON, from the start of the command. */
function exactly(command: string): Rule {
  const commandRegex = escapeRegex(JSON.stringify(command).slice(1));
  return { toolName: "run_shell_command", commandRegex, allowRedirection: true };
}

function rulesFor(access: Access, servers: ReadonlyArray<Connector>): ReadonlyArray<Rule> {
  const allow = { decision: "allow", priority: 999 };
  const deny = { decision: "deny", priority: 998 };
  switch (access.mode) {
    case "readOnly":
      return [
        { toolName: "*", ...deny },
        { toolName: READING_TOOLS, ...allow },
      ];
    case "namedTools":
    case "connectors":
      return [
        { toolName: "*", ...deny },
        ...servers.map(({ name, tools }) => ({ mcpName: name, toolName: tools, ...allow })),
      ];
    case "edit": {
      const commands = access.commands === "any" ? [] : withParts(access.commands);
      return [
        // Leaving plan mode approves every later tool call, and nobody is asked.
        { toolName: ["enter_plan_mode", "exit_plan_mode"], ...deny },
        ...commands.map((command) => ({ ...exactly(command), ...allow })),
      ];
    }
  }
}

/** No flag adds an MCP server or turns hooks off, so the run gets a home of its own. */
function restrictedHome(
  context: RunContext,
  own: SettingsObject,
  servers: ReadonlyArray<Connector>,
): Omit<RunPlan, "args"> {
  const source = geminiFolder(context);
  const target = join(context.scratch, ".gemini");
  const entries = servers.map(({ name, entry, tools }) => [name, { ...entry, includeTools: tools }]);

  const settings = {
    ...own,
    general: { maxAttempts: ATTEMPTS, ...membersOf(own.general) },
    security: { ...membersOf(own.security), folderTrust: { enabled: true } },
    ide: { enabled: false },
    hooksConfig: { enabled: false },
    hooks: {},
    tools: {},
    mcp: context.access.mode === "connectors" ? { ...membersOf(own.mcp), serverCommand: undefined } : {},
    mcpServers: Object.fromEntries(entries),
  };
  return {
    overlay: { source, target, except: LEFT_OUT },
    files: { [join(target, "settings.json")]: JSON.stringify(settings) },
    environment: {
      GEMINI_CLI_HOME: context.scratch,
      // A sandbox would start Gemini a second time, and may be built from the project's own files.
      GEMINI_SANDBOX: "false",
      GEMINI_CLI_TRUST_WORKSPACE: undefined,
      GEMINI_CLI_TRUSTED_FOLDERS_PATH: undefined,
    },
  };
}

export const headless: Headless = {
  reader,
  toolName: (server, tool) => `mcp_${server}_${tool}`,

  // It exits with the status, modulo 256.
  statusByExitCode: { 145: 401, 173: 429 },

  survey(context): Record<string, Survey> {
    const file = join(geminiFolder(context), "settings.json");
    return context.access.mode === "edit" ? {} : { settings: { file } };
  },

  plan(context, surveyed) {
    const { access, scratch } = context;
    const policyFile = join(scratch, "policy.toml");
    const own = parseSettings(surveyed.settings, join(geminiFolder(context), "settings.json"));
    const servers = serversFor(access, own);
    const policy = { [policyFile]: policyFor(access, servers) };
    if (access.mode === "edit") {
      const approval = `--approval-mode=${access.commands === "any" ? "yolo" : "auto_edit"}`;
      // `--policy` would replace the user's own rules.
      return { args: [...STREAMED, approval, `--admin-policy=${policyFile}`], files: policy };
    }

    const home = restrictedHome(context, own, servers);
    return {
      ...home,
      args: [...STREAMED, "--approval-mode=default", "--extensions=none", `--policy=${policyFile}`],
      files: { ...home.files, ...policy },
    };
  },
};
