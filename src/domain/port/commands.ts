import * as Schema from "effect/Schema";
import { Nothing, sessionField, wholeNumber } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { describeHolder, PortHolder } from "./holder.ts";
import { HIGHEST_PORT } from "./printed.ts";

const PortState = Schema.Struct({ listening: Schema.Boolean, holder: Schema.NullOr(PortHolder) });

function presentPort({ listening, holder }: typeof PortState.Type): string {
  if (holder !== null) {
    return describeHolder(holder);
  }
  return listening
    ? "The port is held by a process that you may not see, such as another user's."
    : "The port is free.";
}

export const portCommands = [
  defineCommand({
    name: "port show",
    help: "Name the process that listens on a TCP port",
    runs: "host",
    input: Schema.Struct({ port: wholeNumber("Such as 3000", 1, HIGHEST_PORT) }),
    positionals: ["port"],
    output: PortState,
    present: presentPort,
  }),
  defineCommand({
    name: "port free",
    help: "End the process that holds a port, once it has been named",
    runs: "host",
    destroys: true,
    input: Schema.Struct({
      port: Schema.optionalKey(wholeNumber("In a window, by default the one on offer", 1, HIGHEST_PORT)),
      pid: Schema.optionalKey(wholeNumber("The process that you mean, from `ember port show`", 1, 2 ** 32)),
    }),
    positionals: ["port"],
    output: PortHolder,
    present: ({ name, pid, port }) => `Ended ${name} (process ${pid}). Port ${port} is free.`,
  }),
  defineCommand({
    name: "port dismiss",
    help: "Turn down the offer to free a port",
    runs: "host",
    input: Schema.Struct({ session: sessionField }),
    positionals: ["session"],
    output: Nothing,
  }),
] as const;
