import * as Schema from "effect/Schema";
import { maybe, shape } from "../json/shape.ts";
import type { OutputReader, Reading } from "./headless.ts";

export const count = maybe(Schema.Number);

/** A message's content: a string, or parts of which some are text. */
export const Content = Schema.Union([
  Schema.String,
  Schema.Array(Schema.Struct({ text: maybe(Schema.String) })),
]);

export function textOf(content: typeof Content.Type | null | undefined): string {
  if (typeof content === "string") {
    return content;
  }
  return (content ?? []).flatMap((part) => part.text ?? []).join("\n");
}

/** Reads the JSON objects that have this `type` and these fields. */
export function on<const Fields extends Schema.Struct.Fields>(
  type: string,
  fields: Fields,
  read: (line: Schema.Struct<Fields>["Type"]) => ReadonlyArray<Reading>,
): OutputReader {
  const decode = shape(fields);

  return (line) => {
    if (typeof line !== "object" || line === null || !("type" in line) || line.type !== type) {
      return [];
    }
    const decoded = decode(line);
    return decoded === undefined ? [] : read(decoded);
  };
}

export function readerOf(...readers: ReadonlyArray<OutputReader>): OutputReader {
  return (line) => readers.flatMap((reader) => reader(line));
}
