import * as Schema from "effect/Schema";
import { Nothing } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";

export const fontCommands = [
  defineCommand({
    name: "fonts",
    help: "List the font families that are installed",
    runs: "host",
    input: Nothing,
    output: Schema.Array(Schema.Struct({ family: Schema.String })),
    present: (fonts) => fonts.map(({ family }) => family).join("\n"),
  }),
] as const;
