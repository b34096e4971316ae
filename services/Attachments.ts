import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type { Agent } from "../src/domain/agent/agent.ts";
import type { Place } from "../src/domain/attach/attach.ts";
import type { ChatStart } from "../src/domain/chat/runtime.ts";
import type { Environment } from "../src/domain/host/localProtocol.ts";
import type { Launch } from "./Processes.ts";

/** What is added to one launch of an agent. */
export interface Attachment {
  /** Its hooks carry this. */
  readonly id: string;
  readonly place: Place;
  /** They go before the user's own. */
  readonly args: ReadonlyArray<string>;
  /** These go after them. */
  readonly lastArgs: ReadonlyArray<string>;
  readonly environment: Environment;
  /** Set when the command line settles it. */
  readonly conversation: string | undefined;
}

export type ChatAttachment = Place & Pick<ChatStart, "newId" | "tools" | "withServer" | "attached">;

/** Attaches Ember to a program for one launch. It never touches the user's own configuration. */
export class Attachments extends Context.Service<
  Attachments,
  {
    /** Puts the agents' shims on `PATH` and, for a shell that Ember knows, adds its integration. */
    toShell(launch: Launch): Effect.Effect<Launch>;
    /** Starts the agent through its shim. With `conversation`, it resumes that one if it still can. */
    toAgent(agent: Agent, launch: Launch, conversation?: string): Effect.Effect<Launch>;
    /** Holds it to plan mode by its own command line, so that it is held even if no shim answers. */
    toPlanning(agent: Agent, launch: Launch): Effect.Effect<Launch>;
    /** What a shim is to add to this command line. Null for one that opens no conversation. */
    plan(agent: Agent, launch: Omit<Launch, "file">): Effect.Effect<Attachment | null>;
    /** Ember's tools and skills, and no hooks. Null if the files that a runtime needs cannot be written. */
    toChat(agent: Agent, cwd: string, environment: Environment): Effect.Effect<ChatAttachment | null>;
  }
>()("ember/Attachments") {}
