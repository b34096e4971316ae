import * as Effect from "effect/Effect";
import { Bridge } from "../../services/Bridge.ts";
import { Devices } from "../../services/Devices.ts";
import { badUsage, failed } from "../domain/commands/CommandError.ts";
import { deviceName, findDevice } from "../domain/device/device.ts";
import type { Handlers } from "./handlers.ts";

const resolveDevice = Effect.fnUntraced(function* (given: string) {
  const paired = yield* (yield* Devices).list;
  return yield* Effect.mapError(Effect.fromResult(findDevice(paired, given)), failed);
});

export const deviceHandlers: Handlers<Bridge | Devices> = {
  "device pair": Effect.fnUntraced(function* () {
    return { ...(yield* (yield* Devices).newPairing), forwardTo: (yield* Bridge).url };
  }),

  "device cancel": () => Devices.use(({ cancelPairing }) => Effect.as(cancelPairing, {})),

  "device list": () => Devices.use(({ list }) => list),

  "device typing": Effect.fnUntraced(function* (input) {
    const { id } = yield* resolveDevice(input.device);
    yield* (yield* Devices).change(id, { mayType: input.state === "on" });
    return yield* resolveDevice(id);
  }),

  "device rename": Effect.fnUntraced(function* (input) {
    const devices = yield* Devices;
    const { id } = yield* resolveDevice(input.device);
    if (input.name.trim() === "") {
      return yield* badUsage("A device's name cannot be blank. Give one, such as Pixel.");
    }
    const taken = (yield* devices.list).filter((other) => other.id !== id).map(({ name }) => name);
    yield* devices.change(id, { name: deviceName(input.name, taken) });
    return yield* resolveDevice(id);
  }),

  "device revoke": Effect.fnUntraced(function* ({ device, all = false }) {
    const devices = yield* Devices;
    if (all === (device !== undefined)) {
      return yield* badUsage("Name one device, or give --all. `ember device list` shows them.");
    }
    if (all) {
      yield* devices.cancelPairing;
    }
    const revoked = device === undefined ? yield* devices.list : [yield* resolveDevice(device)];
    yield* Effect.forEach(revoked, ({ id }) => devices.revoke(id));
    return revoked.map((gone) => ({ ...gone, connected: false }));
  }),
};
