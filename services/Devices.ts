import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type * as Stream from "effect/Stream";
import type { Device, DeviceList } from "../src/domain/device/device.ts";
import type { StoreFailed } from "./Store.ts";

export class CannotPair extends Data.TaggedError("CannotPair")<{ readonly message: string }> {}

/** The paired devices and their tokens, which are no window's. Only hashes of tokens and codes are kept. */
export class Devices extends Context.Service<
  Devices,
  {
    /** The one origin at which devices are let in. Null while the phone is off, or has no address. */
    readonly origin: Effect.Effect<string | null>;
    readonly list: Effect.Effect<ReadonlyArray<Device>>;
    /** The present list at once, then each change. */
    readonly changes: Stream.Stream<DeviceList>;

    /** One code is out at a time, so this takes back the one before. */
    readonly newPairing: Effect.Effect<{ readonly url: string; readonly expiresAt: number }, CannotPair>;
    readonly cancelPairing: Effect.Effect<void>;
    /** Gives a new device's token for the code, once. */
    redeem(code: string, name: string): Effect.Effect<string | undefined, StoreFailed>;

    /** The id of the device whose token this is. */
    identify(token: string): Effect.Effect<string | undefined>;
    /** The device as it is now, unless it is shut out. */
    admitted(id: string): Effect.Effect<Device | undefined>;
    /** Counts the device as connected, and ends when it is revoked or that origin is no longer let in. */
    attend(id: string, origin: string): Effect.Effect<void>;

    change(id: string, changed: Partial<Pick<Device, "name" | "mayType">>): Effect.Effect<void, StoreFailed>;
    revoke(id: string): Effect.Effect<void, StoreFailed>;
  }
>()("ember/Devices") {}
