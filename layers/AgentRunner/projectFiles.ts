import { lstat, realpath } from "node:fs/promises";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { foldersUpFrom } from "../../src/domain/text/foldersUpFrom.ts";

function exists(path: string): Promise<boolean> {
  return lstat(path).then(
    () => true,
    () => false,
  );
}

/** Looks for these paths in a folder and above it, as CLIs do. What the home folder holds is the user's. */
export function holdsAny(
  folder: string,
  paths: ReadonlyArray<string>,
  userHome: string,
): Effect.Effect<boolean> {
  return Effect.promise(async () => {
    const [start = folder, home] = await Promise.all(
      [folder, userHome].map((path) => realpath(path).catch(() => path)),
    );
    for (const above of foldersUpFrom(start).filter((each) => each !== home)) {
      const found = await Promise.all(paths.map((path) => exists(join(above, path))));
      if (found.includes(true)) {
        return true;
      }
    }
    return false;
  });
}
