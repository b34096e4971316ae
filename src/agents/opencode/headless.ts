import { type Headless, namedTools } from "../../domain/run/headless.ts";
import { type Access, serversOf } from "../../domain/run/request.ts";
import { asSettings, parseSettings, type SettingsObject } from "../../domain/run/settingsText.ts";
import { reader } from "./runOutput.ts";

const AGENT = "ember-run";

/** A title spares the request that would make one up. */
const RUN = ["run", "--format=json", `--agent=${AGENT}`, "--title=Ember run"];

function toolName(server: string, tool: string): string {
  return `${server}_${tool}`;
}

function allowing(names: ReadonlyArray<string>): SettingsObject {
  return { "*": "deny", ...Object.fromEntries(names.map((name) => [name, "allow"])) };
}

/** The last rule that matches wins, and an agent's rules come after the user's. */
function permissionFor(access: Access): SettingsObject {
  switch (access.mode) {
    case "readOnly":
      return allowing(["read", "grep", "glob"]);
    case "namedTools":
      return allowing(namedTools(access, toolName));
    case "edit": {
      // A rule that asks would end the run, with no reply, at its first use.
      const bash = access.commands === "any" ? "allow" : allowing(access.commands);
      return { edit: "allow", bash, external_directory: access.commands === "any" ? "allow" : "deny" };
    }
  }
}

export const headless: Headless = {
  reader,
  toolName,

  plan({ access, environment }) {
    const own = parseSettings(environment.OPENCODE_CONFIG_CONTENT, "OPENCODE_CONFIG_CONTENT");
    const permission = permissionFor(access);
    const config = { ...own, agent: { ...asSettings(own.agent), [AGENT]: { mode: "primary", permission } } };
    if (access.mode === "edit") {
      return { args: RUN, environment: { OPENCODE_CONFIG_CONTENT: JSON.stringify(config) } };
    }

    const servers = serversOf(access).map((server) => [
      server.name,
      {
        type: "local",
        enabled: true,
        command: [server.command, ...server.args],
        environment: server.environment,
      },
    ]);
    const restricted = { ...config, mcp: Object.fromEntries(servers), lsp: false, snapshot: false };
    return {
      args: [...RUN, "--pure"],
      environment: {
        OPENCODE_CONFIG_CONTENT: JSON.stringify(restricted),
        OPENCODE_DISABLE_PROJECT_CONFIG: "1",
        // Should OpenCode not find the agent, it falls back to its default one, with only a warning.
        OPENCODE_PERMISSION: JSON.stringify({ ...permission, edit: "deny", bash: "deny", task: "deny" }),
      },
    };
  },
};
