import type { Agent } from "../../domain/agent/agent.ts";
import { attach } from "./attach.ts";
import { capabilities } from "./capabilities.ts";
import { chat } from "./chat/runtime.ts";
import { headless } from "./headless.ts";
import { meter } from "./meter.ts";
import { outsiders } from "./outsiders.ts";
import { setup } from "./setup.ts";
import { skillFolders } from "./skills.ts";
import { status } from "./status.ts";
import { typing } from "./typing.ts";

export const claude: Agent = {
  id: "claude",
  name: "Claude Code",
  programs: ["claude"],
  verified: true,
  sessionMarkers: [
    "CLAUDECODE",
    "CLAUDE_CODE_CHILD_SESSION",
    "CLAUDE_CODE_ENTRYPOINT",
    "CLAUDE_CODE_EXECPATH",
    "CLAUDE_CODE_SESSION_ID",
    "CLAUDE_CODE_SSE_PORT",
  ],
  topicInTitle: /^(?:[✳◐◑] )?(?![✳◐◑]|Claude Code$)(.+)/,
  status,
  capabilities,
  setup,
  headless,
  attach,
  skillFolders,
  chat,
  meter,
  outsiders,
  typing,
};
