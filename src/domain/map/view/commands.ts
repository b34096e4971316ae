import * as Schema from "effect/Schema";
import { flag, Nothing, optionalText, text, wholeNumber } from "../../commands/fields.ts";
import { defineCommand } from "../../commands/spec.ts";
import { mapField } from "../commands.ts";

const PART = "A part's id, or its name if no other part has it";
const Version = Schema.optionalKey(wholeNumber("A past version, from `ember map history`", 1, 1_000_000_000));

const ExportFormat = Schema.Literals(["svg", "mermaid"]);

export const MapPane = Schema.Literals(["parts", "flows", "changes", "sources"]);
export type MapPane = typeof MapPane.Type;

const ExportRequest = Schema.Struct({
  name: mapField,
  format: Schema.optionalKey(ExportFormat.annotate({ description: "By default, svg" })),
  part: optionalText("Only this part and what it holds"),
  all: flag("In SVG, open every part, however deep. Mermaid always has them all"),
  theme: optionalText("The theme of an SVG; by default, the window's"),
  at: Version,
});

/** Those that run in the window act on the map that is open there. */
export const mapViewCommands = [
  defineCommand({
    name: "map export",
    help: "Print a map as SVG or Mermaid",
    runs: "host",
    agentsMayCall: true,
    input: ExportRequest,
    positionals: ["name", "format"],
    output: Schema.Struct({ format: ExportFormat, content: Schema.String }),
    printsDocument: true,
    present: ({ content }) => content,
  }),
  defineCommand({
    name: "map save",
    help: "Save a map as SVG or Mermaid in your Downloads folder",
    runs: "host",
    input: ExportRequest,
    positionals: ["name", "format"],
    output: Schema.Struct({ file: Schema.String }),
    present: ({ file }) => file,
  }),
  defineCommand({
    name: "map fit",
    help: "Fit the open map in the window",
    runs: "window",
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "map zoom",
    help: "Zoom the open map",
    runs: "window",
    input: Schema.Struct({ way: Schema.Literals(["in", "out"]) }),
    positionals: ["way"],
    output: Nothing,
  }),
  defineCommand({
    name: "map pane",
    help: "Show or hide a list beside the open map",
    runs: "window",
    input: Schema.Struct({ pane: MapPane }),
    positionals: ["pane"],
    output: Nothing,
  }),
  defineCommand({
    name: "map select",
    help: "Go to a part of the open map, and show its facts",
    runs: "window",
    input: Schema.Struct({ part: text(PART) }),
    positionals: ["part"],
    output: Nothing,
  }),
  defineCommand({
    name: "map impact",
    help: "Show what breaks without a part of the open map",
    runs: "window",
    input: Schema.Struct({ part: text(PART) }),
    positionals: ["part"],
    output: Nothing,
  }),
  defineCommand({
    name: "map play",
    help: "Play a flow of the open map",
    runs: "window",
    input: Schema.Struct({ flow: text("Its id or its name") }),
    positionals: ["flow"],
    output: Nothing,
  }),
  defineCommand({
    name: "map replay",
    help: "Tour the open map's changes since you last looked, or else its latest",
    runs: "window",
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "map at",
    help: "Show a past version of the open map, or with none, the present",
    runs: "window",
    input: Schema.Struct({ version: Version }),
    positionals: ["version"],
    output: Nothing,
  }),
] as const;
