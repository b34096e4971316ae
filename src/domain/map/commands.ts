import * as Schema from "effect/Schema";
import {
  flag,
  Nothing,
  optionalText,
  optionalTextList,
  text,
  textList,
  wholeNumber,
} from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { SessionId } from "../session/session.ts";
import { HistoryEntry } from "./history.ts";
import { MapModel } from "./model.ts";
import { presentHistory, presentMap, presentMaps, presentOutcome, presentSources } from "./present.ts";
import { SourceStatus } from "./source.ts";
import { MapStatus, MapSummary, Touch } from "./status.ts";

export const mapField = text("A name or an id from `ember map list`");
const partField = text("A part's id, or its name if no other part has it");
const agentField = optionalText("The id of the agent to use; by default, the setting agent.default");
const backgroundField = flag("Return at once, and leave the work running");
const SOURCE_FORMS = "A folder, a GitHub repository (github:owner/name), a Heroku app (heroku:name) or a URL";

const OneMap = Schema.Struct({ name: mapField });
const Named = Schema.Struct({ id: Schema.String, name: Schema.String });

const ShownMap = Schema.Struct({ ...MapModel.fields, ...MapStatus.fields, touches: Schema.Array(Touch) });

/** `entry` is the latest history entry that the command made, if it made any. */
const Outcome = Schema.Struct({ ...ShownMap.fields, entry: Schema.NullOr(HistoryEntry) });

export const mapCommands = [
  defineCommand({
    name: "map",
    help: "Open the Map page",
    runs: "window",
    keys: [{ key: "Mod+G" }],
    input: Schema.Struct({ name: optionalText("The map to show") }),
    positionals: ["name"],
    output: Nothing,
  }),
  defineCommand({
    name: "map new",
    help: "Map a project: scan its folders, then have an agent complete the draft",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({
      name: text("The project's name"),
      about: optionalText(
        "What it is. Folders, repositories, Heroku apps and URLs named here become sources",
      ),
      path: optionalTextList("A folder to map; if no folder or repository is named, the current one"),
      source: optionalTextList(SOURCE_FORMS),
      noAgent: flag("Stop after the scan, and keep the map from its manifests alone"),
      agent: agentField,
      background: backgroundField,
    }),
    positionals: ["name", "source"],
    output: Outcome,
    present: presentOutcome,
  }),
  defineCommand({
    name: "map list",
    help: "List the maps",
    runs: "host",
    agentsMayCall: true,
    input: Nothing,
    output: Schema.Array(MapSummary),
    present: presentMaps,
  }),
  defineCommand({
    name: "map show",
    help: "Print a map's parts, connections, flows and sources",
    runs: "host",
    agentsMayCall: true,
    input: Schema.Struct({
      name: mapField,
      at: Schema.optionalKey(wholeNumber("A past version, from `ember map history`", 1, 1_000_000_000)),
    }),
    positionals: ["name"],
    output: ShownMap,
    present: presentMap,
  }),
  defineCommand({
    name: "map history",
    help: "List a map's changes, the newest first",
    runs: "host",
    agentsMayCall: true,
    input: OneMap,
    positionals: ["name"],
    output: Schema.Array(HistoryEntry),
    present: presentHistory,
  }),
  defineCommand({
    name: "map refresh",
    help: "Probe a map's sources, and update it if they have changed",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({ name: mapField, background: backgroundField }),
    positionals: ["name"],
    output: Outcome,
    present: presentOutcome,
  }),
  defineCommand({
    name: "map complete",
    help: "Have an agent complete a map that was only scanned, and keep it from then on",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({ name: mapField, agent: agentField, background: backgroundField }),
    positionals: ["name"],
    output: Outcome,
    present: presentOutcome,
  }),
  defineCommand({
    name: "map cancel",
    help: "Stop the work on a map. It stays as it was",
    runs: "host",
    input: OneMap,
    positionals: ["name"],
    output: Schema.Struct({ cancelled: Schema.Boolean }),
    present: ({ cancelled }) => (cancelled ? "Cancelled." : "Nothing was running."),
  }),
  defineCommand({
    name: "map source add",
    help: "Add a source to a map. The next refresh maps it",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({ name: mapField, source: text(SOURCE_FORMS) }),
    positionals: ["name", "source"],
    output: Schema.Array(SourceStatus),
    present: presentSources,
  }),
  defineCommand({
    name: "map source remove",
    help: "Stop probing a source, and take the parts that were only there off the map",
    runs: "host",
    input: Schema.Struct({ name: mapField, source: text("Its id or its address") }),
    positionals: ["name", "source"],
    output: Schema.Array(SourceStatus),
    present: presentSources,
  }),
  defineCommand({
    name: "map seen",
    help: "Mark a map's changes as seen",
    runs: "host",
    input: OneMap,
    positionals: ["name"],
    output: Nothing,
  }),
  defineCommand({
    name: "map ask",
    help: "Ask about a part, in a read-only run in its folder",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({
      name: mapField,
      part: partField,
      question: textList("What to ask"),
      agent: agentField,
    }),
    positionals: ["name", "part", "question"],
    output: Schema.Struct({ reply: Schema.String, agent: Schema.String }),
    present: ({ reply }) => reply,
  }),
  defineCommand({
    name: "map change",
    help: "Start an agent session in a part's folder, with your request and the part's record",
    runs: "host",
    usesEnvironment: true,
    input: Schema.Struct({
      name: mapField,
      part: partField,
      request: textList("What to change"),
      agent: agentField,
    }),
    positionals: ["name", "part", "request"],
    output: Schema.Struct({ id: SessionId }),
    present: ({ id }) => id,
  }),
  defineCommand({
    name: "map delete",
    help: "Delete a map. `ember map restore` brings it back",
    runs: "host",
    input: OneMap,
    positionals: ["name"],
    output: Named,
    present: ({ id }) => `Deleted. \`ember map restore ${id}\` brings it back.`,
  }),
  defineCommand({
    name: "map restore",
    help: "Bring back a deleted map, with its history",
    runs: "host",
    input: Schema.Struct({ name: text("The name or the id that it had") }),
    positionals: ["name"],
    output: Named,
  }),
] as const;
