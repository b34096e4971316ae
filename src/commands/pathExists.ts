import * as Effect from "effect/Effect";
import * as FileSystem from "effect/FileSystem";

/** False too where it cannot be told. */
export const pathExists = Effect.fnUntraced(function* (path: string) {
  return yield* Effect.orElseSucceed((yield* FileSystem.FileSystem).exists(path), () => false);
});
