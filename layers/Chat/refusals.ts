import * as Effect from "effect/Effect";
import { ChatRefused } from "../../services/Chat.ts";
import type { ChatAgent } from "./startCli.ts";

export function refuse(message: string): Effect.Effect<never, ChatRefused> {
  return Effect.fail(new ChatRefused({ message }));
}

export function refuseIf(objection: string | false | undefined): Effect.Effect<void, ChatRefused> {
  return objection ? refuse(objection) : Effect.void;
}

export function checkPlanning({ name, chat }: ChatAgent, planning: boolean) {
  return refuseIf(
    planning &&
      !chat.capabilities.plan &&
      `${name} cannot be held to plan mode, so it is not offered. \`ember chat agents\` shows those that can.`,
  );
}
