import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type { Agent } from "../src/domain/agent/agent.ts";
import type { AgentListing } from "../src/domain/agent/listing.ts";
import type { SignIn } from "../src/domain/agent/setup.ts";
import type { Environment } from "../src/domain/host/localProtocol.ts";
import type { Launch } from "./Processes.ts";

/** No agent has this id, or none was named and none is installed. */
export class NoSuchAgent extends Data.TaggedError("NoSuchAgent")<{ readonly message: string }> {}

/**
 * Which agent CLIs this machine has. Nothing is cached, so one that was just installed is found.
 * `callers` is the caller's environment; without it, a login shell's is searched.
 */
export class AgentCatalog extends Context.Service<
  AgentCatalog,
  {
    /** How to start the CLI itself, never Ember's shim for it, in the home folder. */
    locate(agent: Agent, callers?: Environment): Effect.Effect<Launch | undefined>;
    /** Every agent, installed or not. It asks each installed one for its version. */
    list(callers?: Environment): Effect.Effect<ReadonlyArray<AgentListing>>;
    /** The agent with this id; without one, the setting's, or else the first that is installed. */
    choose(id: string | undefined, callers?: Environment): Effect.Effect<Agent, NoSuchAgent>;
    /** Asks the CLI itself. */
    signIn(agent: Agent, callers?: Environment): Effect.Effect<SignIn>;
  }
>()("ember/AgentCatalog") {}
