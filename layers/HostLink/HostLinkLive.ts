import { randomUUID } from "node:crypto";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { HostLink, HostRefused } from "../../services/HostLink.ts";
import type { CommandInput, CommandName, CommandOutput } from "../../src/domain/commands/table.ts";
import { reasonOf } from "../../src/domain/text/reasonOf.ts";

/** The CLI's connection to the host. */
export interface HostConnection {
  isRunning(): Promise<boolean>;
  run(command: string, input: unknown): Promise<unknown>;
  /** The value of `EMBER_BRIDGE_URL`. */
  url(): string;
}

export function hostLinkLayer(connection: HostConnection): Layer.Layer<HostLink> {
  return Layer.succeed(HostLink, {
    isRunning: Effect.promise(() => connection.isRunning().catch(() => false)),
    run: <Name extends CommandName>(command: Name, input: CommandInput<Name>) =>
      Effect.tryPromise({
        try: () => connection.run(command, input) as Promise<CommandOutput<Name>>,
        catch: (error) => new HostRefused({ message: reasonOf(error) }),
      }),
    // A token that the host does not know has an agent's rights.
    asAgent: Effect.sync(() => ({ EMBER_BRIDGE_URL: connection.url(), EMBER_BRIDGE_TOKEN: randomUUID() })),
  });
}
