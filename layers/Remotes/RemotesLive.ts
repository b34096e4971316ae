import { isDeepStrictEqual } from "node:util";
import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import * as Layer from "effect/Layer";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import * as Stream from "effect/Stream";
import { Home } from "../../services/Home.ts";
import { Panel } from "../../services/Panel.ts";
import { Processes } from "../../services/Processes.ts";
import { type RemoteCall, Remotes } from "../../services/Remotes.ts";
import { CannotRevive, type Reviver, Sessions } from "../../services/Sessions.ts";
import type { Store, StoreFailed } from "../../services/Store.ts";
import type { BlockNews } from "../../src/domain/blocks/block.ts";
import { failed, refused } from "../../src/domain/commands/CommandError.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import { readRemoteId, unqualified } from "../../src/domain/remote/ids.ts";
import { foldedName, isUnderWay } from "../../src/domain/remote/machine.ts";
import { ASKPASS_VARIABLE } from "../../src/domain/remote/ssh.ts";
import type { UsageSnapshot } from "../../src/domain/usage/usage.ts";
import { connectViewer } from "./connectViewer.ts";
import { makeMachines } from "./machines.ts";
import { RemoteBlocks } from "./RemoteBlocks.ts";
import { DRIVER, RemoteMachine } from "./RemoteMachine.ts";
import { SavedRemote } from "./RemoteSession.ts";
import { watchChat } from "./watchChat.ts";

const make = Effect.gen(function* () {
  const home = yield* Home;
  const processes = yield* Processes;
  const sessions = yield* Sessions;
  const panel = yield* Panel;
  const fork = yield* FiberSet.makeRuntime<never, void, never>();

  const changes = new Emitter<void>();
  const blocks: RemoteBlocks = new RemoteBlocks(() => all());
  let isStarted = false;

  const changed = () => changes.emit();
  const tellBlocks = (news: BlockNews) => blocks.tell(news);
  const { all, named, find, add, begin, disconnect, remove } = yield* makeMachines(
    (record) => new RemoteMachine(record, { home, processes, sessions, panel, fork, changed, tellBlocks }),
    changed,
  );
  const machineOf = (session: string) => named(readRemoteId(session)?.machine ?? "");

  const revive: Reviver = Effect.fnUntraced(function* (host, state) {
    const machine = machineOf(host.id);
    const saved = Schema.decodeUnknownResult(SavedRemote)(state);
    if (machine === undefined || Result.isFailure(saved)) {
      const message = `Session ${host.id} is of a machine that was removed, or was stored by a newer Ember.`;
      return yield* new CannotRevive({ message });
    }
    return yield* machine.makeDriver(host, saved.success, isStarted);
  });
  yield* sessions.registerDriver(DRIVER, revive);

  const settled = (machine: RemoteMachine) =>
    Effect.map(
      machine.connector.until(() => !isUnderWay(machine.connector.state)),
      () => machine.describe(),
    );

  const request = (call: RemoteCall) => ({ kind: "run", ...call }) as const;

  function usage(): UsageSnapshot {
    const snapshots = all().map((machine) => machine.usage());
    return {
      sessions: snapshots.flatMap((snapshot) => snapshot.sessions),
      windows: snapshots.flatMap((snapshot) => snapshot.windows),
    };
  }

  const atEachChange = <Value>(read: () => Value) =>
    Stream.map(
      changes.stream(() => undefined),
      read,
    );

  return Remotes.of({
    start: Effect.gen(function* () {
      isStarted = true;
      yield* Effect.addFinalizer(() =>
        Effect.forEach(all(), ({ stop }) => stop, { concurrency: "unbounded" }),
      );
      for (const { connector } of all()) {
        yield* connector.record.isPaused ? connector.pause : connector.begin({ isAttended: false });
      }
    }),
    add: (name, target, environment) => Effect.flatMap(add(name, target, environment), settled),
    remove,
    connect: (name, environment) => Effect.flatMap(begin(name, { environment }), settled),
    disconnect,
    install: (name, restart, environment) =>
      Effect.flatMap(begin(name, { environment, install: { restart } }), settled),

    reply: Effect.fnUntraced(function* (name, prompt, answer) {
      const machine = yield* find(name);
      const { ssh } = machine.connector;
      if (ssh?.prompt?.id !== prompt) {
        return yield* failed(`ssh no longer asks that. Run \`ember remote connect ${foldedName(name)}\`.`);
      }
      if (answer === undefined) {
        return yield* disconnect(name);
      }
      ssh.reply(answer);
      return yield* settled(machine);
    }),

    ask: (text, environment) =>
      Effect.suspend(() => {
        const secret = environment[ASKPASS_VARIABLE];
        const ssh = all().find(({ connector }) => secret && connector.ssh?.secret === secret)?.connector.ssh;
        return (
          ssh?.ask(text, environment.SSH_ASKPASS_PROMPT) ??
          Effect.fail(refused("Only Ember's own ssh may ask."))
        );
      }),

    list: Effect.sync(() => all().map((machine) => machine.describe())),
    changes: Stream.changesWith(
      atEachChange(() => all().map((machine) => machine.describe())),
      isDeepStrictEqual,
    ),

    run: Effect.fnUntraced(function* (name, call) {
      const machine = yield* find(name);
      const link = yield* machine.connector.requireLink;
      const value = yield* Effect.catchTag(link.call(request(call)), "LinkLost", ({ message }) =>
        failed(message),
      );
      yield* machine.cardsCaughtUp;
      return value;
    }),

    runPatiently: Effect.fnUntraced(function* (name, call) {
      const { connector } = yield* find(name);
      const once = Effect.flatMap(connector.untilLinked, (link) => link.call(request(call())));
      return yield* once.pipe(
        Effect.retry({ while: ({ _tag }) => _tag === "LinkLost" }),
        Effect.catchTag("LinkLost", ({ message }) => failed(message)),
      );
    }),

    currentUsage: Effect.sync(usage),
    usage: Stream.changesWith(atEachChange(usage), isDeepStrictEqual),

    chatNews(session) {
      const connector = machineOf(session)?.connector;
      return connector === undefined ? Stream.empty : watchChat(connector, unqualified(session));
    },

    withBlockNews: (own) => blocks.addTo(own),

    connectViewer: (send, own) => connectViewer((name) => named(name)?.channels, send, own),
  });
});

export const RemotesLive: Layer.Layer<Remotes, StoreFailed, Home | Panel | Processes | Sessions | Store> =
  Layer.effect(Remotes, make);
