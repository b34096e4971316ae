/** One command, run on another machine and read back as if it had run here. */
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { type RemoteCall, Remotes } from "../../../services/Remotes.ts";
import { type CommandError, failed } from "../../domain/commands/CommandError.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import { type CommandName, type CommandOutput, findCommand } from "../../domain/commands/table.ts";
import { readRemoteId } from "../../domain/remote/ids.ts";
import { ownId, withoutControls } from "../../domain/remote/received.ts";

/** The fields of an input or an output that may hold the id of a session, a pane or a document. */
const ID_FIELDS = ["id", "session", "pane", "where", "document", "question", "child"];

/** In what is told of a chat or a checkpoint, an `id` is one of its own, such as a model's. */
const NAMES_NO_SESSION = /^(chat (?!new|branch|terminal)|checkpoint )/;
const SESSION_FIELDS = ["session", "terminal"];

/** Its text is for a terminal of the window's, and holds the colours. */
const KEEPS_CONTROLS: CommandName = "history page";

function withIds(value: unknown, idFields: ReadonlyArray<string>, change: (id: string) => string): unknown {
  if (Array.isArray(value)) {
    return value.map((item) => withIds(item, idFields, change));
  }
  if (typeof value !== "object" || value === null) {
    return value;
  }
  const fields = Object.entries(value).map(([key, inner]) => [
    key,
    typeof inner === "string" && idFields.includes(key)
      ? change(inner)
      : withIds(inner, key === "workspace" ? [] : idFields, change),
  ]);
  return Object.fromEntries(fields);
}

export function callFor(machine: string, command: CommandName, input: object, caller: Caller): RemoteCall {
  const bare = (id: string) => {
    const remote = readRemoteId(id);
    return remote?.machine === machine ? remote.id : id;
  };
  const { rights, isOrchestrator, session } = caller;
  const agent = isOrchestrator ? ({ kind: "orchestrator" } as const) : ({ kind: "agent", session } as const);
  return {
    command,
    input: withIds(input, ID_FIELDS, bare) as Schema.Json,
    asker: rights === "person" ? { kind: "person" } : agent,
  };
}

/** Only what the command's own schema allows is kept, and every id in it becomes that machine's. */
export function readResult<Name extends CommandName>(
  machine: string,
  command: Name,
  value: unknown,
): Effect.Effect<CommandOutput<Name>, CommandError> {
  return Effect.try({
    try() {
      const output = Schema.decodeUnknownSync(findCommand(command)?.output ?? Schema.Never)(value);
      const shown = command === KEEPS_CONTROLS ? output : withoutControls(output);
      const idFields = NAMES_NO_SESSION.test(command) ? SESSION_FIELDS : ID_FIELDS;
      return withIds(shown, idFields, (id) => ownId(id, { machine })) as CommandOutput<Name>;
    },
    catch: () => failed(`${machine} gave an answer that this Ember cannot read. Update the older one.`),
  });
}

export function runThere<Name extends CommandName>(
  machine: string,
  command: Name,
  input: object,
  caller: Caller,
) {
  return Effect.flatMap(
    Remotes.use(({ run }) => run(machine, callFor(machine, command, input, caller))),
    (value) => readResult(machine, command, value),
  );
}
