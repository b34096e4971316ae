import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Schema from "effect/Schema";
import * as Semaphore from "effect/Semaphore";
import * as Stream from "effect/Stream";
import * as SubscriptionRef from "effect/SubscriptionRef";
import { Config } from "../../services/Config.ts";
import { CannotPair, Devices } from "../../services/Devices.ts";
import { Store, type StoreFailed } from "../../services/Store.ts";
import { originOf, pairingLink, phoneOrigin } from "../../src/domain/device/address.ts";
import { type Device, type DeviceList, deviceName } from "../../src/domain/device/device.ts";
import { limits } from "../../src/domain/limits.ts";
import { DAY_MILLISECONDS, MINUTE_MILLISECONDS } from "../../src/domain/time/durations.ts";
import { hashOf, newSecret } from "./secrets.ts";

const Row = Schema.Struct({
  id: Schema.String,
  hash: Schema.String,
  name: Schema.String,
  may_type: Schema.Int,
  paired_at: Schema.Finite,
  seen_at: Schema.Finite,
});
type Row = typeof Row.Type;

/** It is never stored, so it does not outlast the host. */
interface Pairing {
  readonly hash: string;
  readonly origin: string;
  readonly expiresAt: number;
}

export const DevicesLive: Layer.Layer<Devices, StoreFailed, Config | Store> = Layer.effect(
  Devices,
  Effect.gen(function* () {
    const store = yield* Store;
    const config = yield* Config;
    const stored = yield* store.select(Row, ["SELECT * FROM devices ORDER BY paired_at"]);
    const rows = new Map(stored.map((row) => [row.id, row]));
    const connections = new Map<string, number>();
    const revision = yield* SubscriptionRef.make(0);
    const announce = SubscriptionRef.update(revision, (count) => count + 1);
    // A save that was under way must not bring back a device that has just been revoked.
    const writing = Semaphore.makeUnsafe(1);
    let pairing: Pairing | null = null;

    const origin = Effect.map(config.settings, phoneOrigin);
    const origins = Stream.map(config.changes, ({ settings }) => phoneOrigin(settings));

    const toDevice = (row: Row): Device => ({
      id: row.id,
      name: row.name,
      mayType: row.may_type === 1,
      connected: connections.has(row.id),
      pairedAt: row.paired_at,
      seenAt: row.seen_at,
    });

    const list = Effect.map(Clock.currentTimeMillis, (now) =>
      [...rows.values()]
        .map(toDevice)
        .filter(({ connected, seenAt }) => connected || now - seenAt <= limits.deviceDays * DAY_MILLISECONDS),
    );

    const save = Effect.fnUntraced(function* (row: Row) {
      const values = [row.id, row.hash, row.name, row.may_type, row.paired_at, row.seen_at];
      yield* store.write(["INSERT OR REPLACE INTO devices VALUES (?, ?, ?, ?, ?, ?)", ...values]);
      rows.set(row.id, row);
      yield* announce;
    });

    const update = (id: string, changed: (row: Row) => Partial<Row>) =>
      writing.withPermit(
        Effect.suspend(() => {
          const row = rows.get(id);
          return row ? save({ ...row, ...changed(row) }) : Effect.void;
        }),
      );

    const countConnection = Effect.fnUntraced(function* (id: string, step: 1 | -1) {
      const now = yield* Clock.currentTimeMillis;
      yield* Effect.catch(
        update(id, () => ({ seen_at: now })),
        ({ message }) => Effect.logWarning(message),
      );
      const count = (connections.get(id) ?? 0) + step;
      if (count > 0) {
        connections.set(id, count);
      } else {
        connections.delete(id);
      }
      yield* announce;
    });

    const cancelPairing = Effect.suspend(() => {
      pairing = null;
      return announce;
    });

    // A code must not come back to life when the phone is turned on again.
    yield* Stream.runForEach(origins, () =>
      Effect.flatMap(origin, (now) =>
        pairing !== null && pairing.origin !== now ? cancelPairing : Effect.void,
      ),
    ).pipe(Effect.forkScoped);

    const newPairing = Effect.gen(function* () {
      const { labs } = yield* config.settings;
      const address = originOf(labs.phoneAddress);
      if (!labs.phone) {
        const message =
          "The phone is off. Turn it on in Settings › Labs, or run `ember set labs.phone true`.";
        return yield* new CannotPair({ message });
      }
      if (address === null) {
        const message =
          "The phone needs an HTTPS address that forwards to Ember. Name it in Settings › Labs, or with `ember set labs.phoneAddress`.";
        return yield* new CannotPair({ message });
      }
      if ((yield* list).length >= limits.devices) {
        const message = `${limits.devices} devices are paired, which is the limit. Revoke one with \`ember device revoke\`.`;
        return yield* new CannotPair({ message });
      }

      const code = newSecret();
      const expiresAt = (yield* Clock.currentTimeMillis) + limits.pairingMinutes * MINUTE_MILLISECONDS;
      pairing = { hash: hashOf(code), origin: address, expiresAt };
      yield* announce;
      return { url: pairingLink(address, code), expiresAt };
    });

    const redeem = Effect.fnUntraced(function* (code: string, wantedName: string) {
      const now = yield* Clock.currentTimeMillis;
      const open = yield* origin;
      const taken = (yield* list).map(({ name }) => name);
      if (pairing?.hash !== hashOf(code) || pairing.origin !== open || pairing.expiresAt < now) {
        return undefined;
      }
      pairing = null;

      const token = newSecret();
      const id = `d${newSecret().slice(0, 8)}`;
      const name = deviceName(wantedName, taken);
      yield* save({ id, hash: hashOf(token), name, may_type: 0, paired_at: now, seen_at: now });
      return token;
    }, writing.withPermit);

    const admitted = Effect.fnUntraced(function* (id: string) {
      return (yield* origin) === null ? undefined : (yield* list).find((device) => device.id === id);
    });

    const revoke = Effect.fnUntraced(function* (id: string) {
      yield* store.write(["DELETE FROM devices WHERE id = ?", id]);
      rows.delete(id);
      yield* announce;
    }, writing.withPermit);

    const current = yield* list;
    const lapsed = stored.filter((row) => !current.some(({ id }) => id === row.id));
    yield* Effect.forEach(lapsed, ({ id }) => revoke(id));

    function untilShutOut(id: string, from: string): Effect.Effect<void> {
      const revoked = Stream.takeUntil(SubscriptionRef.changes(revision), () => !rows.has(id));
      const closed = Stream.takeUntil(origins, (now) => now !== from);
      return Effect.raceFirst(Stream.runDrain(revoked), Stream.runDrain(closed));
    }

    return Devices.of({
      origin,
      list,
      changes: Stream.mapEffect(SubscriptionRef.changes(revision), () =>
        Effect.map(list, (devices): DeviceList => ({ devices, pairingUntil: pairing?.expiresAt ?? null })),
      ),
      newPairing,
      cancelPairing,
      redeem,
      admitted,
      revoke,

      identify: Effect.fnUntraced(function* (token) {
        const hash = hashOf(token);
        const row = [...rows.values()].find((candidate) => candidate.hash === hash);
        return row && (yield* admitted(row.id))?.id;
      }),

      attend: (id, from) =>
        Effect.acquireUseRelease(
          countConnection(id, 1),
          () => untilShutOut(id, from),
          () => countConnection(id, -1),
        ),

      change: (id, { name, mayType }) =>
        update(id, (row) => ({
          name: name ?? row.name,
          may_type: mayType === undefined ? row.may_type : Number(mayType),
        })),
    });
  }),
);
