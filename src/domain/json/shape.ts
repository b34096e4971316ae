/** For reading other programs' JSON, which differs between versions: a value of another shape is passed over. */

import * as Option from "effect/Option";
import * as Schema from "effect/Schema";

/** A field that a program may leave out or set to null. */
export function maybe<Value extends Schema.Top>(schema: Value): Schema.optionalKey<Schema.NullOr<Value>> {
  return Schema.optionalKey(Schema.NullOr(schema));
}

export const maybeText = maybe(Schema.String);

export function shape<const Fields extends Schema.Struct.Fields>(
  fields: Fields,
): (value: unknown) => Schema.Struct<Fields>["Type"] | undefined {
  const struct = Schema.Struct(fields) as unknown as Schema.Codec<Schema.Struct<Fields>["Type"], unknown>;
  const decode = Schema.decodeUnknownOption(struct);
  return (value) => Option.getOrUndefined(decode(value));
}
