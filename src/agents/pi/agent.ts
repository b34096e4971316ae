import type { Agent } from "../../domain/agent/agent.ts";
import { attach } from "./attach.ts";
import { capabilities } from "./capabilities.ts";
import { chat } from "./chat/runtime.ts";
import { headless } from "./headless.ts";
import { meter } from "./meter.ts";
import { setup } from "./setup.ts";
import { skillFolders } from "./skills.ts";
import { status } from "./status.ts";
import { typing } from "./typing.ts";

export const pi: Agent = {
  id: "pi",
  name: "Pi",
  programs: ["pi"],
  verified: true,
  sessionMarkers: ["PI_CODING_AGENT"],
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
