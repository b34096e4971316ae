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

export const gemini: Agent = {
  id: "gemini",
  name: "Gemini",
  programs: ["gemini"],
  verified: true,
  sessionMarkers: [
    "GEMINI_CLI",
    "GEMINI_CLI_IN_SHELL",
    "GEMINI_CLI_NESTED_SESSION",
    "GEMINI_CLI_NO_RELAUNCH",
  ],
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
