import type * as Effect from "effect/Effect";
import type { Caller } from "../domain/commands/caller.ts";
import type { CommandInput, CommandName, CommandOutput } from "../domain/commands/table.ts";

/** An expected failure, whose message names the cause and the next step. */
export interface Failure {
  readonly _tag: string;
  readonly message: string;
}

/** Some commands' handlers, by name. `Services` is what they need between them. */
export type Handlers<Services> = {
  readonly [Name in CommandName]?: (
    input: CommandInput<Name>,
    caller: Caller,
  ) => Effect.Effect<CommandOutput<Name>, Failure, Services>;
};

export type ServicesOf<Group> = Group extends Handlers<infer Services> ? Services : never;

export function mergeHandlers<Services>(groups: ReadonlyArray<Handlers<Services>>): Handlers<Services> {
  return Object.assign({}, ...groups);
}
