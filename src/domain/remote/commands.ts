import * as Schema from "effect/Schema";
import { flag, Nothing, optionalText, text } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { counted } from "../text/counted.ts";
import { formatTable } from "../text/table.ts";
import { Machine } from "./machine.ts";

const nameField = text("A machine's name, as `ember remote list` prints it");
const Named = Schema.Struct({ name: nameField });

function presentMachine({ name, state, reason, version, sessions }: Machine): string {
  const count = counted(sessions, "session");
  const connected = `${name} is connected: Ember ${version}, ${count}. Start one there with \`ember new --on ${name}\`.`;
  return state === "connected" ? `${connected} ${reason}`.trim() : reason;
}

function presentMachines(machines: ReadonlyArray<Machine>): string {
  if (machines.length === 0) {
    return "No machines. Add one with `ember remote add <name> <ssh-target>`.";
  }
  const rows = machines.map(({ name, target, state, version, sessions }) => [
    name,
    target,
    state,
    version ?? "-",
    String(sessions),
  ]);
  const notes = machines.flatMap(({ name, reason }) => (reason === "" ? [] : [`${name}: ${reason}`]));
  return [formatTable([["NAME", "TARGET", "STATE", "EMBER", "SESSIONS"], ...rows]), ...notes].join("\n\n");
}

/** Each of these returns once the machine is connected, has failed to, or has a question of ssh's. */
const connecting = { runs: "host", usesEnvironment: true, output: Machine, present: presentMachine } as const;

export const remoteCommands = [
  defineCommand({
    ...connecting,
    name: "remote add",
    help: "Add a machine that ssh can reach, and show its sessions here",
    input: Schema.Struct({
      name: text("What its cards are labelled with"),
      target: text("What you would give ssh: a host, user@host or a name from ~/.ssh/config"),
      install: flag("If Ember is missing there, install it without asking"),
    }),
    positionals: ["name", "target"],
  }),
  defineCommand({
    name: "remote list",
    aliases: ["remotes"],
    help: "List the other machines, and the state of the link to each",
    runs: "host",
    agentsMayCall: true,
    agentCall: { does: "reads" },
    input: Nothing,
    output: Schema.Array(Machine),
    present: presentMachines,
  }),
  defineCommand({
    name: "remote remove",
    help: "Forget a machine and its cards. Its sessions go on there",
    runs: "host",
    destroys: true,
    input: Named,
    positionals: ["name"],
    output: Named,
  }),
  defineCommand({
    ...connecting,
    name: "remote connect",
    help: "Connect to a machine now, and let ssh ask about its host key or for a passphrase",
    input: Named,
    positionals: ["name"],
  }),
  defineCommand({
    name: "remote disconnect",
    help: "Drop the link to a machine until you connect again. Its sessions go on there",
    runs: "host",
    input: Named,
    positionals: ["name"],
    output: Machine,
    present: presentMachine,
  }),
  defineCommand({
    ...connecting,
    name: "remote install",
    help: "Copy this version of Ember to a machine, into ~/.ember there",
    input: Schema.Struct({
      name: nameField,
      restart: flag("Restart a host that is running there, which ends what runs in its sessions"),
    }),
    positionals: ["name"],
  }),
  defineCommand({
    name: "remote reply",
    help: "Answer a question of ssh's",
    runs: "host",
    hidden: true,
    input: Schema.Struct({
      name: nameField,
      prompt: text("The question's id"),
      answer: optionalText("Left out, the attempt is given up"),
    }),
    output: Machine,
    present: presentMachine,
  }),
  defineCommand({
    name: "remote askpass",
    help: "Put a question of ssh's to the user, and print the answer",
    runs: "host",
    hidden: true,
    usesEnvironment: true,
    input: Schema.Struct({ prompt: text("What ssh asks") }),
    positionals: ["prompt"],
    output: Schema.Struct({ answer: Schema.String }),
    present: ({ answer }) => answer,
  }),
  defineCommand({
    name: "remote serve",
    help: "Be the far end of another machine's link, on standard input and output",
    runs: "cli",
    hidden: true,
    input: Nothing,
    output: Nothing,
  }),
] as const;
