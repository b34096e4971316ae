import { isDeepStrictEqual } from "node:util";
import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import * as Layer from "effect/Layer";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import * as Semaphore from "effect/Semaphore";
import * as Stream from "effect/Stream";
import { Home } from "../../services/Home.ts";
import { Panel } from "../../services/Panel.ts";
import { Processes } from "../../services/Processes.ts";
import { type RemoteCall, Remotes } from "../../services/Remotes.ts";
import { CannotRevive, type Reviver, Sessions } from "../../services/Sessions.ts";
import type { Store, StoreFailed } from "../../services/Store.ts";
import type { BlockNews } from "../../src/domain/blocks/block.ts";
import { badUsage, failed, refused } from "../../src/domain/commands/CommandError.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import { limits } from "../../src/domain/limits.ts";
import { readRemoteId, unqualified } from "../../src/domain/remote/ids.ts";
import { checkName, checkTarget, foldedName, isUnderWay } from "../../src/domain/remote/machine.ts";
import { ASKPASS_VARIABLE } from "../../src/domain/remote/ssh.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import type { UsageSnapshot } from "../../src/domain/usage/usage.ts";
import type { Attempt } from "./Connector.ts";
import { connectViewer } from "./connectViewer.ts";
import { DRIVER, RemoteMachine } from "./RemoteMachine.ts";
import { SavedRemote } from "./RemoteSession.ts";
import { type MachineRecord, makeMachineRecords } from "./records.ts";
import { watchChat } from "./watchChat.ts";

const UNREAD_BLOCK_NEWS = 1024;
const NO_BLOCK_NEWS: BlockNews = { isFirst: false, panes: [], finished: [] };

const make = Effect.gen(function* () {
  const home = yield* Home;
  const processes = yield* Processes;
  const sessions = yield* Sessions;
  const panel = yield* Panel;
  const records = yield* makeMachineRecords;
  const fork = yield* FiberSet.makeRuntime<never, void, never>();
  const editing = yield* Semaphore.make(1);

  const machines = new Map<string, RemoteMachine>();
  const changes = new Emitter<void>();
  const blockNews = new Emitter<BlockNews>();
  const blockRestarts = new Emitter<void>();
  const all = () => [...machines.values()];
  let isStarted = false;

  function enlist(record: MachineRecord): RemoteMachine {
    const machine = new RemoteMachine(record, {
      home,
      processes,
      sessions,
      panel,
      fork,
      changed: () => changes.emit(),
      tellBlocks: (news) => (news.isFirst ? blockRestarts.emit() : blockNews.emit(news)),
    });
    machines.set(record.name, machine);
    return machine;
  }
  for (const record of yield* records.all) {
    enlist(record);
  }

  const revive: Reviver = Effect.fnUntraced(function* (host, state) {
    const machine = machines.get(readRemoteId(host.id)?.machine ?? "");
    const saved = Schema.decodeUnknownResult(SavedRemote)(state);
    if (machine === undefined || Result.isFailure(saved)) {
      const message = `Session ${host.id} is of a machine that was removed, or was stored by a newer Ember.`;
      return yield* new CannotRevive({ message });
    }
    return yield* machine.makeDriver(host, saved.success, isStarted);
  });
  yield* sessions.registerDriver(DRIVER, revive);

  const find = (typed: string) =>
    Effect.suspend(() => {
      const machine = machines.get(foldedName(typed));
      const names = [...machines.keys()].join(", ");
      const next = names ? `Name one of: ${names}.` : "Add one with `ember remote add <name> <ssh-target>`.";
      return machine
        ? Effect.succeed(machine)
        : Effect.fail(failed(`There is no machine "${oneLine(typed, 40)}". ${next}`));
    });

  const settled = (machine: RemoteMachine) =>
    Effect.map(
      machine.connector.until(() => !isUnderWay(machine.connector.state)),
      () => machine.describe(),
    );

  const setPaused = Effect.fnUntraced(function* ({ connector }: RemoteMachine, isPaused: boolean) {
    const record = { ...connector.record, isPaused };
    yield* records.save(record);
    connector.record = record;
  });

  const begin = Effect.fnUntraced(function* (name: string, attempt: Omit<Attempt, "isAttended">) {
    const machine = yield* find(name);
    const { state } = machine.connector;
    yield* setPaused(machine, false);
    const isBusy =
      state === "installing" || (!attempt.install && (state === "connected" || state === "asking"));
    yield* isBusy ? Effect.void : machine.connector.begin({ ...attempt, isAttended: true });
    return machine;
  }, editing.withPermits(1));

  /** A machine with no cards may be added again, which mends a mistyped target. */
  const add = Effect.fnUntraced(
    function* (typedName: string, typedTarget: string, environment: Attempt["environment"]) {
      const name = yield* Effect.fromResult(Result.mapError(checkName(typedName), badUsage));
      const target = yield* Effect.fromResult(Result.mapError(checkTarget(typedTarget), badUsage));
      const earlier = machines.get(name);
      const known = earlier?.describe();
      if (known && known.target !== target && (known.sessions > 0 || known.state === "connected")) {
        return yield* failed(
          `${name} is already ${known.target}. Choose another name, or run \`ember remote remove ${name}\`.`,
        );
      }
      const twin = all().find(
        ({ connector: { record } }) => record.target === target && record.name !== name,
      );
      if (twin !== undefined) {
        return yield* failed(`${target} is already here, as ${twin.connector.record.name}. Use that name.`);
      }
      if (earlier === undefined && machines.size >= limits.machines) {
        return yield* refused(`There are ${limits.machines} machines, which is the limit. Remove one first.`);
      }

      const record = { name, target, isPaused: false };
      yield* records.save(record);
      const isSame = earlier !== undefined && known?.target === target;
      yield* earlier && !isSame ? earlier.stop : Effect.void;
      const machine = isSame ? earlier : enlist(record);
      machine.connector.record = record;
      yield* machine.connector.link
        ? Effect.void
        : machine.connector.begin({ isAttended: true, environment });
      return machine;
    },
    Effect.uninterruptible,
    editing.withPermits(1),
  );

  const disconnect = Effect.fnUntraced(function* (name: string) {
    const machine = yield* find(name);
    yield* setPaused(machine, true);
    yield* machine.connector.pause;
    return machine.describe();
  }, editing.withPermits(1));

  const remove = Effect.fnUntraced(
    function* (name: string) {
      const machine = yield* find(name);
      yield* machine.stop;
      yield* machine.removeCards;
      yield* records.remove(foldedName(name));
      machines.delete(foldedName(name));
      changes.emit();
    },
    Effect.uninterruptible,
    editing.withPermits(1),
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
      const connector = machines.get(readRemoteId(session)?.machine ?? "")?.connector;
      return connector === undefined ? Stream.empty : watchChat(connector, unqualified(session));
    },

    withBlockNews(own) {
      const withTheirs = (news: BlockNews) => {
        const theirs = news.isFirst ? all().flatMap(({ blocks }) => [...blocks.values()]) : [];
        return { ...news, panes: [...news.panes, ...theirs] };
      };
      const later = Stream.drop(
        blockNews.stream(() => NO_BLOCK_NEWS, UNREAD_BLOCK_NEWS),
        1,
      );
      return Stream.switchMap(
        blockRestarts.stream(() => undefined),
        () => Stream.merge(Stream.map(own, withTheirs), later),
      );
    },

    connectViewer: (send, own) => connectViewer((name) => machines.get(name)?.channels, send, own),
  });
});

export const RemotesLive: Layer.Layer<Remotes, StoreFailed, Home | Panel | Processes | Sessions | Store> =
  Layer.effect(Remotes, make);
