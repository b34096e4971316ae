/** A chat with Claude Code, over its stream-json input and output. */
import type { ChatRuntime } from "../../../domain/chat/runtime.ts";
import { connect } from "./connect.ts";
import { launch } from "./launch.ts";

export const chat: ChatRuntime = {
  capabilities: {
    images: true,
    plan: true,
    resume: true,
    branch: "anyTurn",
    branchElsewhere: true,
    refusalReason: true,
    terminal: true,
  },
  launch,
  connect,
};
