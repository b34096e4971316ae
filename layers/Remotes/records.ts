import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { Store } from "../../services/Store.ts";

const MachineRecord = Schema.Struct({
  name: Schema.String,
  target: Schema.String,
  isPaused: Schema.BooleanFromBit,
});
export type MachineRecord = typeof MachineRecord.Type;

/** The `machines` table. It holds no key, passphrase or token: those are ssh's. */
export const makeMachineRecords = Effect.map(Store, (store) => ({
  all: store.select(MachineRecord, ["SELECT name, target, paused AS isPaused FROM machines ORDER BY name"]),
  save: ({ name, target, isPaused }: MachineRecord) =>
    store.write([
      "INSERT OR REPLACE INTO machines (name, target, paused) VALUES (?, ?, ?)",
      ...[name, target, Number(isPaused)],
    ]),
  remove: (name: string) => store.write(["DELETE FROM machines WHERE name = ?", name]),
}));
