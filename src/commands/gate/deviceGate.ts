import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import type { ControlTarget } from "../../../services/Bridge.ts";
import { Config } from "../../../services/Config.ts";
import { Devices } from "../../../services/Devices.ts";
import { Home } from "../../../services/Home.ts";
import { refused } from "../../domain/commands/CommandError.ts";
import { settingsForDevice } from "../../domain/device/greeting.ts";
import { eventForDevice, mayWatch, objectionToCall } from "../../domain/device/rights.ts";
import type { TopicEvent } from "../../domain/host/api.ts";

/** Gives what puts a device's rights between its socket and the host. They are read afresh for each call. */
export const makeDeviceGate = Effect.gen(function* () {
  const devices = yield* Devices;
  const config = yield* Config;
  const { build, userHome } = yield* Home;

  const admitted = Effect.fnUntraced(function* (id: string) {
    const device = yield* devices.admitted(id);
    return device ?? (yield* refused("This device is shut out. See Settings › Labs on the computer."));
  });

  function greetings(id: string): Stream.Stream<TopicEvent> {
    const itself = devices.changes.pipe(
      Stream.flatMap((list) => Stream.fromIterable(list.devices.filter((device) => device.id === id))),
      Stream.changesWith((before, now) => before.name === now.name && before.mayType === now.mayType),
    );
    return Stream.zipLatestWith(itself, config.changes, ({ name, mayType }, { settings }) => ({
      topic: "device",
      greeting: { name, mayType, build: build.id, userHome, settings: settingsForDevice(settings) },
    }));
  }

  return (host: ControlTarget, id: string): ControlTarget => ({
    run: Effect.fnUntraced(function* (command, input, caller) {
      const objection = objectionToCall(yield* admitted(id), command, input);
      if (objection !== undefined) {
        return yield* refused(objection);
      }
      // Whatever a device acts on, it names.
      return yield* host.run(command, input, { ...caller, session: null });
    }),

    watch: Effect.fnUntraced(function* (subject) {
      yield* admitted(id);
      if (!mayWatch(subject)) {
        return yield* refused(`A device may not watch "${subject.topic}". Look on the computer.`);
      }
      return subject.topic === "device" ? greetings(id) : Stream.map(host.watch(subject), eventForDevice);
    }, Stream.unwrap),
  });
});
