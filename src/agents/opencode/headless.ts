import { basename, join } from "node:path";
import { membersOf } from "../../domain/json/membersOf.ts";
import { withParts } from "../../domain/run/commandLines.ts";
import { type Connector, connectorsAmong } from "../../domain/run/connectors.ts";
import { type Headless, namedTools, type RunContext, type Survey } from "../../domain/run/headless.ts";
import { serversOf } from "../../domain/run/request.ts";
import { parseSettings, type SettingsObject } from "../../domain/run/settingsText.ts";
import { configFolder } from "./folder.ts";
import { reader } from "./runOutput.ts";

/** A title spares the request that would make one up. Some failures are explained only in the log. */
const RUN = ["run", "--format=json", "--title=Ember run", "--print-logs", "--log-level=ERROR"];
const CONFIG_FILES = ["opencode.json", "opencode.jsonc"];

function toolName(server: string, tool: string): string {
  return `${server}_${tool}`;
}

function allowing(names: ReadonlyArray<string>): SettingsObject {
  return { "*": "deny", ...Object.fromEntries(names.map((name) => [name, "allow"])) };
}

/** The last rule that matches wins, and an agent's rules come after the user's. */
function permissionFor(
  { access, startsApart }: RunContext,
  connectors: ReadonlyArray<Connector>,
): SettingsObject {
  switch (access.mode) {
    case "readOnly":
      return allowing(["read", "grep", "glob", ...(startsApart ? ["external_directory"] : [])]);
    case "namedTools":
      return allowing(namedTools(access, toolName));
    case "connectors":
      return allowing(
        connectors.flatMap(({ name, tools }) =>
          tools.map((tool) => toolName(name.replace(/[^\w-]/g, "_"), tool)),
        ),
      );
    case "edit": {
      // A rule that asks would end the run, with no reply, at its first use.
      const bash = access.commands === "any" ? "allow" : allowing(withParts(access.commands));
      return { edit: "allow", bash, external_directory: access.commands === "any" ? "allow" : "deny" };
    }
  }
}

function userFiles({ environment, userHome }: RunContext): ReadonlyArray<string> {
  const usual = configFolder({ environment, userHome });
  const folders = [usual, join(userHome, ".opencode"), environment.OPENCODE_CONFIG_DIR ?? usual];
  const files = folders.flatMap((folder) => CONFIG_FILES.map((name) => join(folder, name)));
  return [...files, environment.OPENCODE_CONFIG || join(usual, "config.json")];
}

function ownServers(surveyed: Readonly<Record<string, string>>): SettingsObject {
  const files = Object.entries(surveyed).map(([file, text]) => membersOf(parseSettings(text, file).mcp));
  return Object.assign({}, ...files);
}

/** Settings are merged, so the user's own servers can only be turned off by name. */
function serversFor(
  { access }: RunContext,
  own: SettingsObject,
  connectors: ReadonlyArray<Connector>,
): SettingsObject {
  const turnedOff = Object.keys(own)
    .filter((name) => !connectors.some((connector) => connector.name === name))
    .map((name) => [name, { enabled: false }]);
  const named = serversOf(access).map(({ name, command, args, environment, callSeconds }) => [
    name,
    {
      type: "local",
      enabled: true,
      command: [command, ...args],
      environment,
      timeout: callSeconds && callSeconds * 1000,
    },
  ]);
  return Object.fromEntries([...turnedOff, ...named]);
}

export const headless: Headless = {
  reader,
  toolName,

  // A project's plugins are imported despite `--pure` and OPENCODE_DISABLE_PROJECT_CONFIG.
  projectPrograms: [".opencode", ...CONFIG_FILES],

  survey(context): Record<string, Survey> {
    const files = context.access.mode === "edit" ? [] : userFiles(context);
    return Object.fromEntries(files.map((file) => [file, { file }]));
  },

  plan(context, surveyed) {
    const own = parseSettings(context.environment.OPENCODE_CONFIG_CONTENT, "OPENCODE_CONFIG_CONTENT");
    const servers = ownServers(surveyed);
    const connectors =
      context.access.mode === "connectors" ? connectorsAmong(servers, context.access.tools) : [];
    const permission = permissionFor(context, connectors);
    // The name is new for each run. Rules that a config gave to the same name would be merged in.
    const agent = basename(context.scratch);
    const args = [...RUN, `--agent=${agent}`];
    const config = { ...own, agent: { ...membersOf(own.agent), [agent]: { mode: "primary", permission } } };
    if (context.access.mode === "edit") {
      return { args, environment: { OPENCODE_CONFIG_CONTENT: JSON.stringify(config) } };
    }

    const restricted = {
      ...config,
      mcp: serversFor(context, servers, connectors),
      lsp: false,
      snapshot: false,
      // It would be left out with the rest of the project's config.
      instructions: [join(context.project, "AGENTS.md")],
    };
    return {
      args: [...args, "--pure"],
      environment: {
        OPENCODE_CONFIG_CONTENT: JSON.stringify(restricted),
        OPENCODE_DISABLE_PROJECT_CONFIG: "1",
        // Should OpenCode not find the agent, it falls back to its default one, with only a warning.
        OPENCODE_PERMISSION: JSON.stringify({ ...permission, edit: "deny", bash: "deny", task: "deny" }),
      },
    };
  },
};
