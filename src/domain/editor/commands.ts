import * as Schema from "effect/Schema";
import { text, wholeNumber } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { PaneId, SessionId } from "../session/session.ts";
import { MOST_PLACES_IN_A_LINE } from "./places.ts";

const LAST_PLACE = 2 ** 31 - 1;

export const editorCommands = [
  defineCommand({
    name: "edit",
    help: "Open a file in your editor",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({
      file: text("A path, which may end in :line or :line:column"),
      line: Schema.optionalKey(wholeNumber("Counted from 1", 1, LAST_PLACE)),
      column: Schema.optionalKey(wholeNumber("Counted from 1", 1, LAST_PLACE)),
    }),
    positionals: ["file"],
    output: Schema.Struct({
      editor: Schema.String,
      /** The session that a terminal editor runs in. */
      session: Schema.NullOr(SessionId),
    }),
  }),
  defineCommand({
    name: "files locate",
    help: "Give the file that each path printed in a pane names, or null",
    runs: "host",
    hidden: true,
    input: Schema.Struct({
      pane: PaneId,
      paths: Schema.Array(Schema.String).check(Schema.isMaxLength(MOST_PLACES_IN_A_LINE)),
    }),
    output: Schema.Array(Schema.NullOr(Schema.String)),
  }),
] as const;
