import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type { Agent } from "../src/domain/agent/agent.ts";
import type { Launch } from "./Processes.ts";

/** Attaches Ember to a program for one launch. It never touches the user's own configuration. */
export class Attachments extends Context.Service<
  Attachments,
  {
    /** Puts the agents' shims on `PATH` and, for a shell that Ember knows, adds its integration. */
    toShell(launch: Launch): Effect.Effect<Launch>;
    /** Adds what a shim would. With `conversation`, the agent resumes that one. */
    toAgent(agent: Agent, launch: Launch, conversation?: string): Effect.Effect<Launch>;
  }
>()("ember/Attachments") {}
