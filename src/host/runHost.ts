import * as Clock from "effect/Clock";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import { Bridge, type BridgeTarget } from "../../services/Bridge.ts";
import { Devices } from "../../services/Devices.ts";
import { MapWatcher } from "../../services/MapWatcher.ts";
import { Notes } from "../../services/Notes.ts";
import { Panel } from "../../services/Panel.ts";
import { Panes } from "../../services/Panes.ts";
import { Remotes } from "../../services/Remotes.ts";
import { Sessions } from "../../services/Sessions.ts";
import { Terminals } from "../../services/Terminals.ts";
import { Windows } from "../../services/Windows.ts";
import { dispatch, type Gate } from "../commands/dispatcher.ts";
import { makeDeviceGate } from "../commands/gate/deviceGate.ts";
import { hostGate } from "../commands/gate/hostGate.ts";
import { type Handlers, mergeHandlers } from "../commands/handlers.ts";
import { type HostServices, hostGroups } from "../commands/hostHandlers.ts";
import { Handovers } from "../commands/link/Handovers.ts";
import { linkGate } from "../commands/link/linkGate.ts";
import { serveLink } from "../commands/link/serveLink.ts";
import { reachingRemotes } from "../commands/remote/routing.ts";
import { watchTopic } from "../commands/topics.ts";
import { commandTable } from "../domain/commands/table.ts";
import { limits } from "../domain/limits.ts";
import { MINUTE_MILLISECONDS } from "../domain/time/durations.ts";

/** Every run holds a token, by which `Bridge` counts it as a client, whether or not anyone waits for it. */
const untilUnused = Effect.gen(function* () {
  const bridge = yield* Bridge;
  const sessions = yield* Sessions;
  const maps = yield* MapWatcher;
  const devices = yield* Devices;
  let lastSessionAt = 0;

  while (true) {
    yield* Effect.sleep(MINUTE_MILLISECONDS);
    const now = yield* Clock.currentTimeMillis;
    // A phone cannot start a host, so one stays for it.
    const awaitsDevice = (yield* devices.list).length > 0 && (yield* devices.origin) !== null;
    if ((yield* sessions.list).length > 0 || awaitsDevice) {
      lastSessionAt = now;
    }
    const unusedFor = now - Math.max(lastSessionAt, yield* bridge.lastUsed);
    if (unusedFor >= limits.idleHostMinutes * MINUTE_MILLISECONDS && !(yield* maps.isWorking)) {
      return;
    }
  }
});

/** Restores the sessions and starts answering. `stopped` ends when the host is told to stop, or is unused. */
export const startHost = Effect.gen(function* () {
  const services = yield* Effect.context<
    HostServices | Effect.Services<typeof untilUnused> | Stream.Services<ReturnType<typeof watchTopic>>
  >();
  const windows = yield* Windows;
  const panes = yield* Panes;
  const remotes = yield* Remotes;
  const ownHandlers = mergeHandlers<HostServices>(hostGroups);
  const runWith =
    (handlers: Handlers<HostServices>, gate: Gate<HostServices>): BridgeTarget["run"] =>
    (command, input, caller) =>
      Effect.provide(dispatch({ specs: commandTable, handlers, gate }, command, input, caller), services);
  const farEnd = { run: runWith(ownHandlers, linkGate), handovers: new Handovers() };
  const stopRequested = yield* Deferred.make<void>();
  const deviceGate = yield* makeDeviceGate;

  const target: BridgeTarget = {
    run: runWith(reachingRemotes(ownHandlers), hostGate),
    watch: (topic) => Stream.provide(watchTopic(topic), services),
    forDevice: (id) => deviceGate(target, id),
    document: (yield* Panel).serve,
    connectViewer: (send) => remotes.connectViewer(send, panes.connectViewer(send)),
    serveLink: (socket) => Effect.provide(serveLink(socket, farEnd), services),
    noticeUpdate: (build) => windows.offerUpdate(build.version),
    notesFolder: (yield* Notes).folder,
    stop: Effect.asVoid(Deferred.succeed(stopRequested, undefined)),
  };

  const { leftOut } = yield* (yield* Sessions).restore;
  // Nothing says which history is that of a session that was left out.
  if (leftOut === 0) {
    yield* (yield* Terminals).sweep;
  }
  yield* remotes.start;
  yield* (yield* Bridge).serve(target);

  const stopped = Effect.raceFirst(Deferred.await(stopRequested), Effect.provide(untilUnused, services));
  return { target, stopped };
});
