/** One row for each agent that can hold a chat. `chat.test.ts` fails for an agent that has none. */
import { join } from "node:path";
import { writeConfig } from "../../agents/rig/clis/pinnedCli.ts";
import type { CliId } from "../../agents/rig/clis.ts";

export interface ChatRow {
  agent: CliId;
  /** A program in `test/fakes/chat`. It gets the real CLI's arguments, config and variables. */
  standIn: string;
  /** In plan mode it cannot start a sub-agent of its own at all. */
  plansAlone?: boolean;
  /** The loosest settings that a user can have, beyond the rig's own. Gives any variables that they need. */
  permitEverything?(folders: { home: string; project: string }): Record<string, string> | undefined;
}

export const rows: ChatRow[] = [
  {
    agent: "claude",
    standIn: "claude.js",
    permitEverything({ home }) {
      writeConfig(join(home, ".claude", "settings.json"), {
        disableAllHooks: true,
        permissions: { defaultMode: "bypassPermissions", allow: ["Bash", "Write", "Edit", "Agent"] },
      });
      // Without it, root may not bypass permissions.
      return { IS_SANDBOX: "1" };
    },
  },
  { agent: "pi", standIn: "pi.js" },
  { agent: "gemini", standIn: "gemini.js", plansAlone: true },
  { agent: "opencode", standIn: "opencode.js" },
  { agent: "copilot", standIn: "copilot.js", plansAlone: true },
];
