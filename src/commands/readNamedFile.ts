import * as Effect from "effect/Effect";
import * as FileSystem from "effect/FileSystem";
import type { PlatformError } from "effect/PlatformError";
import { failed } from "../domain/commands/CommandError.ts";
import type { English } from "../domain/language/catalog.ts";
import { describeBytes } from "../domain/limits.ts";
import { decodeText } from "../domain/text/encoding.ts";
import { oneLine } from "../domain/text/oneLine.ts";

interface Expected {
  /** Completes "over the limit of 1 MB for …". */
  readonly purpose: English;
  readonly mostBytes: number;
  /** The next steps, as sentences. */
  readonly ifNotAFile: string;
  readonly ifTooLarge: string;
}

/** Reads a text file that someone named in a command, in whatever encoding it was saved. */
export const readNamedFile = Effect.fnUntraced(function* (file: string, expected: Expected) {
  const fileSystem = yield* FileSystem.FileSystem;
  const shown = oneLine(file);
  const unreadable = ({ reason }: PlatformError) =>
    failed(
      reason._tag === "NotFound"
        ? `There is no file ${shown}. Check the path.`
        : `Cannot read ${shown}. Check the path and its permissions.`,
    );

  const info = yield* Effect.mapError(fileSystem.stat(file), unreadable);
  if (info.type !== "File") {
    return yield* failed(`${shown} is not a file. ${expected.ifNotAFile}`);
  }
  if (Number(info.size) > expected.mostBytes) {
    const limit = describeBytes(expected.mostBytes);
    return yield* failed(
      `${shown} is over the limit of ${limit} for ${expected.purpose}. ${expected.ifTooLarge}`,
    );
  }
  return decodeText(yield* Effect.mapError(fileSystem.readFile(file), unreadable));
});
