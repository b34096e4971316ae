import * as Schema from "effect/Schema";

/**
 * What is wrong with the database. `unwritable` passes by itself once the disk takes writes again, `damaged`
 * lasts until the host is restarted, and `repaired` is what the next host then has to tell.
 */
export const StoreTrouble = Schema.Struct({
  kind: Schema.Literals(["unwritable", "damaged", "repaired"]),
  message: Schema.String,
});
export type StoreTrouble = typeof StoreTrouble.Type;
