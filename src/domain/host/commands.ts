import * as Schema from "effect/Schema";
import { Nothing } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";

const HostStatus = Schema.Struct({
  running: Schema.Boolean,
  pid: Schema.NullOr(Schema.Int),
  url: Schema.NullOr(Schema.String),
});

const Link = Schema.Struct({ url: Schema.String });

export const hostCommands = [
  defineCommand({
    name: "open",
    help: "Open the window. This is what `ember` alone does outside a session",
    runs: "cli",
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "url",
    help: "Print a single-use link that opens Ember in any browser",
    runs: "host",
    input: Nothing,
    output: Link,
    present: (link) => link.url,
  }),
  defineCommand({
    name: "host start",
    help: "Start the host, unless it is running",
    runs: "cli",
    agentsMayCall: true,
    input: Nothing,
    output: HostStatus,
  }),
  defineCommand({
    name: "host stop",
    help: "Stop the host, and end every session's processes",
    runs: "cli",
    destroys: true,
    input: Nothing,
    output: HostStatus,
  }),
  defineCommand({
    name: "host restart",
    help: "Stop the host, then start this version's",
    runs: "cli",
    destroys: true,
    input: Nothing,
    output: HostStatus,
  }),
  defineCommand({
    name: "host status",
    help: "Say whether the host is running, without starting it",
    runs: "cli",
    agentsMayCall: true,
    input: Nothing,
    output: HostStatus,
  }),
] as const;
