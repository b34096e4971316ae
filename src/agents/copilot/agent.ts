import type { Agent } from "../../domain/agent/agent.ts";
import { attach } from "./attach.ts";
import { capabilities } from "./capabilities.ts";
import { chat } from "./chat.ts";
import { headless } from "./headless.ts";
import { meter } from "./meter.ts";
import { setup } from "./setup.ts";
import { skillFolders } from "./skills.ts";
import { status } from "./status.ts";
import { typing } from "./typing.ts";

export const copilot: Agent = {
  id: "copilot",
  name: "Copilot",
  programs: ["copilot"],
  verified: true,
  sessionMarkers: ["COPILOT_CLI", "COPILOT_AGENT_SESSION_ID"],
  topicInTitle: /^(.+) - GitHub Copilot$/,
  status,
  capabilities,
  setup,
  headless,
  attach,
  skillFolders,
  chat,
  meter,
  typing,
};
