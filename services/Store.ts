import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type * as Schema from "effect/Schema";
import type * as Stream from "effect/Stream";
import type { StoreTrouble } from "../src/domain/host/storeTrouble.ts";

export class StoreFailed extends Data.TaggedError("StoreFailed")<{ readonly message: string }> {}

export type SqlValue = string | number | null;

/** SQL, then the values for its `?` marks. */
export type Statement = readonly [sql: string, ...values: SqlValue[]];

/** `state.db`. Its tables are made by the migrations in `layers/Store`. */
export class Store extends Context.Service<
  Store,
  {
    /** A row that does not decode is left out and logged, so that one bad record cannot keep a host from starting. */
    select<Row>(row: Schema.Codec<Row, unknown>, statement: Statement): Effect.Effect<Row[], StoreFailed>;
    /** All of them take effect, or none. */
    write(...statements: ReadonlyArray<Statement>): Effect.Effect<void, StoreFailed>;
    readonly trouble: Effect.Effect<StoreTrouble | null>;
    /** The present one, and then each change. */
    readonly troubles: Stream.Stream<StoreTrouble | null>;
    /** Small values that need no table, and that Ember can do without: a failure is only logged. */
    recall(key: string): Effect.Effect<string | undefined>;
    remember(key: string, value: string): Effect.Effect<void>;
  }
>()("ember/Store") {}
