/** No flag gives Gemini a server, so Ember's is in an extension. */

import { join } from "node:path";
import * as Schema from "effect/Schema";
import { parse } from "jsonc-parser";
import type { AgentLaunch, AttachTools, McpAttach } from "../../domain/attach/attach.ts";
import { hasFlag } from "../../domain/attach/commandLine.ts";
import { shape } from "../../domain/json/shape.ts";
import { GUIDE_IN_TOOLS, SERVER_NAME, SERVER_VARIABLES } from "../../domain/mcp/tool.ts";
import { TOOL_TIMEOUT_SECONDS } from "../../domain/mcp/toolNames.ts";
import { PRELOAD_FILE, preload, withPreload } from "./extension.ts";
import { geminiFolder } from "./folder.ts";

/** Gemini stops on two extensions of one name, so it is not one that a user would pick. */
const EXTENSION = "ember-session-tools";
const POLICY_FILE = "allow.toml";

const SYSTEM_FOLDERS = [
  "/etc/gemini-cli",
  "/Library/Application Support/GeminiCli",
  "C:\\ProgramData\\gemini-cli",
];

/** Gemini keeps a variable that looks like a secret from a server, unless its entry names it. */
function manifest({ server: { command, args } }: AttachTools): string {
  const env = Object.fromEntries(SERVER_VARIABLES.map((name) => [name, `$${name}`]));
  return JSON.stringify({
    name: EXTENSION,
    version: "1.0.0",
    description: "Ember's tools, for this session only",
    mcpServers: {
      [SERVER_NAME]: { command, args: [...args, GUIDE_IN_TOOLS], env, timeout: TOOL_TIMEOUT_SECONDS * 1000 },
    },
  });
}

/** An extension may not allow its own tools. At the lowest priority, any rule of the user's comes first. */
function policy({ server }: AttachTools): string {
  return [
    "[[rule]]",
    `mcpName = ${JSON.stringify(SERVER_NAME)}`,
    `toolName = ${JSON.stringify(server.harmlessTools)}`,
    'decision = "allow"',
    "priority = 0",
    "",
  ].join("\n");
}

const policySetting = shape({ policyPaths: Schema.Array(Schema.String) });

/** `--policy` replaces the user's own policies, so they are named again. Null if they cannot be told. */
function usersPolicies(launch: AgentLaunch): ReadonlyArray<string> | null {
  if (hasFlag(launch.args, "--policy")) {
    return [];
  }

  const pathsIn = (file: string) => policySetting(parse(launch.readText(file) ?? ""))?.policyPaths;
  const { GEMINI_CLI_SYSTEM_SETTINGS_PATH, GEMINI_CLI_SYSTEM_DEFAULTS_PATH } = launch.environment;
  const own = join(geminiFolder(launch), "settings.json");
  // Whether these count depends on trust and on who owns them, which is for Gemini to judge.
  const others = [
    join(launch.cwd, ".gemini", "settings.json"),
    ...SYSTEM_FOLDERS.flatMap((folder) => [
      join(folder, "settings.json"),
      join(folder, "system-defaults.json"),
    ]),
    ...[GEMINI_CLI_SYSTEM_SETTINGS_PATH ?? [], GEMINI_CLI_SYSTEM_DEFAULTS_PATH ?? []].flat(),
  ];
  if (others.some((file) => file !== own && pathsIn(file)?.length)) {
    return null;
  }

  const named = pathsIn(own) ?? [];
  return named.length > 0 ? named : [join(geminiFolder(launch), "policies")];
}

function policyArguments(launch: AgentLaunch, folder: string): ReadonlyArray<string> {
  const users = usersPolicies(launch);
  const paths = users === null ? [] : [...users, join(folder, POLICY_FILE)];
  // Gemini splits the flag's value at commas.
  return paths.some((path) => path.includes(",")) ? [] : paths.map((path) => `--policy=${path}`);
}

export const mcp: McpAttach = {
  files: (tools) => ({
    [PRELOAD_FILE]: preload(tools.folder, join(tools.folder, EXTENSION)),
    [POLICY_FILE]: policy(tools),
    [`${EXTENSION}/gemini-extension.json`]: manifest(tools),
  }),

  additions: (launch, { folder }) => ({
    args: policyArguments(launch, folder),
    environment: withPreload(launch.environment, folder),
  }),
};
