import { existsSync, readdirSync, realpathSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { MapFailed } from "../../services/MapWatcher.ts";
import type { World } from "../../src/domain/map/edits.ts";
import type { StoredMap } from "../../src/domain/map/stored.ts";

const QUOTED_PROBLEMS = 3;

/** What a system leaves in a folder by itself. */
const LITTER = /^(?:\.DS_Store|\.localized|\.Trash.*|lost\+found|desktop\.ini|Thumbs\.db)$/i;

/** Missing, closed or empty. A disk that is unplugged leaves its mount point behind, empty. */
export function isOutOfReach(root: string): boolean {
  try {
    return readdirSync(root).every((name) => LITTER.test(name));
  } catch {
    return true;
  }
}

function isLinkedOut(root: string, path: string): boolean {
  try {
    const way = relative(realpathSync(root), realpathSync(join(root, path)));
    return isAbsolute(way) || way.split(sep)[0] === "..";
  } catch {
    return false;
  }
}

export function worldOf({ sources }: StoredMap): Required<World> {
  const inFolder =
    (holds: (root: string, path: string) => boolean) =>
    (folder: string, path = ".") => {
      const root = sources.find(({ id }) => id === folder)?.address;
      return root !== undefined && holds(root, path);
    };
  return {
    sources,
    exists: inFolder((root, path) => existsSync(join(root, path))),
    leadsOut: inFolder(isLinkedOut),
    isOutOfReach: inFolder(isOutOfReach),
  };
}

export function rejection(refusal: string, problems: ReadonlyArray<string>): MapFailed {
  const others =
    problems.length > QUOTED_PROBLEMS
      ? [`There are ${problems.length - QUOTED_PROBLEMS} more problems.`]
      : [];
  const message = [refusal, ...problems.slice(0, QUOTED_PROBLEMS), ...others].join(" ");
  return new MapFailed({ message });
}
