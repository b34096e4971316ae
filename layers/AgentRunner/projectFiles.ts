import { lstat, realpath } from "node:fs/promises";
import { dirname, join } from "node:path";
import * as Effect from "effect/Effect";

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
    for (let current = start; ; current = dirname(current)) {
      const found = await Promise.all(paths.map((path) => exists(join(current, path))));
      if (current !== home && found.includes(true)) {
        return true;
      }
      if (current === dirname(current)) {
        return false;
      }
    }
  });
}
