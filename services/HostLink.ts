import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type { CommandInput, CommandName, CommandOutput } from "../src/domain/commands/table.ts";
import type { Environment } from "../src/domain/host/localProtocol.ts";

export class HostRefused extends Data.TaggedError("HostRefused")<{ readonly message: string }> {}

/** The host, as a command that runs in the CLI's own process sees it. */
export class HostLink extends Context.Service<
  HostLink,
  {
    /** It starts none. */
    readonly isRunning: Effect.Effect<boolean>;
    /** Starts the host if there is none. */
    run<Name extends CommandName>(
      command: Name,
      input: CommandInput<Name>,
    ): Effect.Effect<CommandOutput<Name>, HostRefused>;
    /** The variables with which a child has an agent's rights, at this host or at one that starts later. */
    readonly asAgent: Effect.Effect<Environment>;
  }
>()("ember/HostLink") {}
