import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type { Agent } from "../src/domain/agent/agent.ts";
import type { Attachment } from "./Attachments.ts";
import type { Pane } from "./Panes.ts";

/** Turns what an attached agent reports, by hook and by transcript, into its pane's signals. */
export class Hooks extends Context.Service<
  Hooks,
  {
    /** Listens to one launch, for as long as the process `pid` and the pane live. */
    listen(pane: Pane, agent: Agent, attachment: Attachment, pid: number): Effect.Effect<void>;
    /** A report for a launch that is over, or that is another pane's, is dropped. */
    report(pane: Pane, launch: string, event: string, payload: unknown): Effect.Effect<void>;
  }
>()("ember/Hooks") {}
