import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type { PortHolder } from "../src/domain/port/holder.ts";

export class CannotFreePort extends Data.TaggedError("CannotFreePort")<{ readonly message: string }> {}

/** This machine's listening TCP ports, from the system's own tables. It connects to none of them. */
export class Ports extends Context.Service<
  Ports,
  {
    readonly listening: Effect.Effect<ReadonlySet<number>>;
    /** Undefined if the port is free, or if the system hides its holder, as it does another user's. */
    holder(port: number): Effect.Effect<PortHolder | undefined>;
    /** Asks the holder to end, then makes it. Fails if another process holds the port by now. */
    free(holder: PortHolder): Effect.Effect<void, CannotFreePort>;
  }
>()("ember/Ports") {}
