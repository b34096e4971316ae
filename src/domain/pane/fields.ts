import * as Schema from "effect/Schema";
import { optionalText } from "../commands/fields.ts";

export const paneField = optionalText(
  "A pane's id or position; inside a pane, that one; otherwise the one with the keyboard",
);

export const switchField = Schema.optionalKey(
  Schema.Literals(["on", "off"]).annotate({ description: "By default, the other one" }),
);
