import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { Attachments } from "../../services/Attachments.ts";

export const AttachmentsLive = Layer.succeed(Attachments, {
  toShell: (launch) => Effect.succeed(launch),
  toAgent: (_agent, launch) => Effect.succeed(launch),
});
