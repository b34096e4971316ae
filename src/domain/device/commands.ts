import * as Schema from "effect/Schema";
import { renderUnicodeCompact } from "uqr";
import { flag, Nothing, optionalText, text } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { limits } from "../limits.ts";
import { formatTable } from "../text/table.ts";
import { Device } from "./device.ts";

const DEVICE_HELP = "A device's id or name, as `ember device list` prints them";

const Pairing = Schema.Struct({
  url: Schema.String,
  /** In epoch milliseconds. */
  expiresAt: Schema.Finite,
  /** Where the address must lead. */
  forwardTo: Schema.String,
});

function presentPairing({ url, forwardTo }: typeof Pairing.Type): string {
  return [
    renderUnicodeCompact(url, { border: 2 }),
    url,
    `Scan it within ${limits.pairingMinutes} minutes. It works once. Its address must forward to ${forwardTo}.`,
  ].join("\n\n");
}

function rightsOf({ mayType }: Device): string {
  return mayType ? "read, answer, type" : "read, answer";
}

function presentDevices(devices: ReadonlyArray<Device>): string {
  if (devices.length === 0) {
    return "No devices. Pair one with `ember device pair`.";
  }
  const rows = devices.map((device) => [
    device.id,
    device.name,
    rightsOf(device),
    device.connected ? "connected" : `${new Date(device.seenAt).toISOString().slice(0, 16)}Z`,
  ]);
  return formatTable([["ID", "NAME", "MAY", "LAST SEEN"], ...rows]);
}

/** None of these is for agents, or for a device. */
export const deviceCommands = [
  defineCommand({
    name: "device pair",
    help: "Show a single-use QR code that pairs a phone",
    runs: "host",
    input: Nothing,
    output: Pairing,
    present: presentPairing,
  }),
  defineCommand({
    name: "device cancel",
    help: "Take back the pairing code before it expires",
    runs: "host",
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "device list",
    aliases: ["devices"],
    help: "List the paired devices, and what each may do",
    runs: "host",
    input: Nothing,
    output: Schema.Array(Device),
    present: presentDevices,
  }),
  defineCommand({
    name: "device typing",
    help: "Let a device type into terminals and instruct the orchestrator, or stop it",
    runs: "host",
    input: Schema.Struct({
      device: text(DEVICE_HELP),
      state: Schema.Literals(["on", "off"]).annotate({ description: "It applies at once" }),
    }),
    positionals: ["device", "state"],
    output: Device,
    present: (device) => `${device.name} may ${rightsOf(device)}.`,
  }),
  defineCommand({
    name: "device rename",
    help: "Give a device another name",
    runs: "host",
    input: Schema.Struct({ device: text(DEVICE_HELP), name: text("Its new name") }),
    positionals: ["device", "name"],
    output: Device,
    present: ({ name }) => name,
  }),
  defineCommand({
    name: "device revoke",
    help: "Shut a device out for good, and cut its connection",
    runs: "host",
    destroys: true,
    input: Schema.Struct({
      device: optionalText(DEVICE_HELP),
      all: flag("Every device, and the pairing code if one is out"),
    }),
    positionals: ["device"],
    output: Schema.Array(Device),
    present: (devices) => devices.map(({ name }) => `Revoked ${name}.`).join("\n") || "No device was paired.",
  }),
] as const;
