import { type ChatRig, type ChatRigOptions, chatRig } from "../../contracts/chat/rig.ts";
import { rows } from "../../contracts/chat/rows.ts";

const row = rows.find(({ agent }) => agent === "claude");

/** A host whose chats run the real Claude Code. */
export const start = (options?: ChatRigOptions) => chatRig(row, "real", options);
export const lastRequest = (rig: ChatRig) => rig.model.turns().at(-1).body;
