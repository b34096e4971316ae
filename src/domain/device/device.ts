import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import { limits } from "../limits.ts";
import { oneLine } from "../text/oneLine.ts";

/** A phone, or any other browser, that has been paired. Times are in epoch milliseconds. */
export const Device = Schema.Struct({
  id: Schema.String,
  name: Schema.String,
  /** It may type into terminals, and instruct the orchestrator. */
  mayType: Schema.Boolean,
  connected: Schema.Boolean,
  pairedAt: Schema.Finite,
  seenAt: Schema.Finite,
});
export type Device = typeof Device.Type;

export const DeviceList = Schema.Struct({
  devices: Schema.Array(Device),
  /** When the pairing code that is out expires. Null once it has been used or taken back. */
  pairingUntil: Schema.NullOr(Schema.Finite),
});
export type DeviceList = typeof DeviceList.Type;

/** A device names itself, so its name is made safe to print, and unlike those that are `taken`. */
export function deviceName(wanted: string, taken: ReadonlyArray<string>): string {
  const name = oneLine(wanted.replace(/\p{Cf}/gu, ""), limits.deviceNameCharacters) || "Phone";
  const isTaken = (candidate: string) =>
    taken.some((other) => other.toLowerCase() === candidate.toLowerCase());

  let candidate = name;
  for (let number = 2; isTaken(candidate); number++) {
    candidate = `${name} ${number}`;
  }
  return candidate;
}

/** By its id, or else by its name, in any letter case. */
export function findDevice(devices: ReadonlyArray<Device>, given: string): Result.Result<Device, string> {
  const wanted = oneLine(given).toLowerCase();
  const found =
    devices.find(({ id }) => id === wanted) ?? devices.find(({ name }) => name.toLowerCase() === wanted);
  return found
    ? Result.succeed(found)
    : Result.fail(`No device "${oneLine(given, 40)}" is paired. Run \`ember device list\`.`);
}

const KINDS = [
  [/iPhone/, "iPhone"],
  [/iPad/, "iPad"],
  [/Android/, "Android"],
] as const;

export function suggestedName(userAgent: string): string {
  return KINDS.find(([pattern]) => pattern.test(userAgent))?.[1] ?? "Phone";
}
