import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import * as Semaphore from "effect/Semaphore";
import { badUsage, failed, refused } from "../../src/domain/commands/CommandError.ts";
import { limits } from "../../src/domain/limits.ts";
import { checkName, checkTarget, foldedName } from "../../src/domain/remote/machine.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import type { Attempt } from "./Connector.ts";
import type { RemoteMachine } from "./RemoteMachine.ts";
import { type MachineRecord, makeMachineRecords } from "./records.ts";

export const makeMachines = Effect.fnUntraced(function* (
  build: (record: MachineRecord) => RemoteMachine,
  removed: () => void,
) {
  const records = yield* makeMachineRecords;
  const editing = yield* Semaphore.make(1);
  const machines = new Map<string, RemoteMachine>();
  const all = () => [...machines.values()];

  function enlist(record: MachineRecord): RemoteMachine {
    const machine = build(record);
    machines.set(record.name, machine);
    return machine;
  }
  for (const record of yield* records.all) {
    enlist(record);
  }

  const find = (typed: string) =>
    Effect.suspend(() => {
      const machine = machines.get(foldedName(typed));
      const names = [...machines.keys()].join(", ");
      const next = names ? `Name one of: ${names}.` : "Add one with `ember remote add <name> <ssh-target>`.";
      return machine
        ? Effect.succeed(machine)
        : Effect.fail(failed(`There is no machine "${oneLine(typed, 40)}". ${next}`));
    });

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
      removed();
    },
    Effect.uninterruptible,
    editing.withPermits(1),
  );

  return { all, named: (name: string) => machines.get(name), find, add, begin, disconnect, remove };
});
