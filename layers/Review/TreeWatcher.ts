/** Hears of changes to a working tree and its refs. It passes over what git ignores, and is silent at rest. */
import { type FSWatcher, watch } from "node:fs";
import { lstat, readdir } from "node:fs/promises";
import { join, sep } from "node:path";
import { limits } from "../../src/domain/limits.ts";

/** Elsewhere the system watches a whole tree at once. On Linux, Node would walk `node_modules` to do that. */
const WATCHES_EACH_FOLDER = process.platform === "linux";

/** What matters at the top of git's own folder. Looking writes objects, which must not count. */
const GIT_FILES = new Set(["HEAD", "index", "config", "packed-refs", "MERGE_HEAD"]);
const REF_FOLDERS = ["refs", "reftable"];

export interface Layout {
  readonly root: string;
  /** The working tree's own, and the one that all of the repository's share. */
  readonly gitFolders: ReadonlyArray<string>;
  /** From the top, with forward slashes. */
  readonly ignored: ReadonlySet<string>;
}

interface Place {
  readonly folder: string;
  readonly isDeep: boolean;
  /** Asked about a path below the folder. */
  isWanted(path: string): boolean;
}

function isIgnored(path: string, ignored: ReadonlySet<string>): boolean {
  const steps = path.split("/");
  return steps.some((step, index) => step === ".git" || ignored.has(steps.slice(0, index + 1).join("/")));
}

export class TreeWatcher {
  /** False if some folder could not be watched, so that a change there would go unheard. */
  isComplete = true;
  readonly #onChange: () => void;
  readonly #watchers = new Map<string, FSWatcher>();
  /** What has come or gone since it was last aimed. */
  readonly #renamed = new Set<string>();
  #layout: Layout | undefined;
  #isClosed = false;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Whether there may be other folders, or other ignored files, than when it was last aimed. */
  needsAim(root: string): boolean {
    return this.#layout?.root !== root || this.#renamed.size > 0;
  }

  async aim(layout: Layout): Promise<void> {
    const isNewTree = this.#layout?.root !== layout.root;
    const renamed = [...this.#renamed];
    this.#renamed.clear();
    this.#layout = layout;
    if (!isNewTree && !(await this.#changesFolders(renamed))) {
      return;
    }

    // A folder that was replaced keeps its name, while its watch stays with the old one.
    const replaced = new Set(renamed);
    this.#forget((folder) => isNewTree || [...foldersUp(folder)].some((above) => replaced.has(above)));
    this.isComplete = true;
    const visited = new Set<string>();
    const known = new Set(this.#watchers.keys());
    for (const place of this.#places(layout)) {
      await this.#watchPlace(place, visited);
    }
    this.#forget((folder) => !visited.has(folder));

    // Whatever was written there before the watch began has not been seen.
    if ([...this.#watchers.keys()].some((folder) => !known.has(folder))) {
      this.#onChange();
    }
  }

  close(): void {
    this.#isClosed = true;
    this.#forget(() => true);
  }

  async #changesFolders(renamed: ReadonlyArray<string>): Promise<boolean> {
    for (const path of WATCHES_EACH_FOLDER ? renamed : []) {
      const isFolder = (await lstat(path).catch(() => undefined))?.isDirectory();
      if (isFolder || this.#watchers.has(path) || path.endsWith(".gitignore")) {
        return true;
      }
    }
    return false;
  }

  #places({ root, gitFolders }: Layout): Place[] {
    const ofGit = [...new Set(gitFolders)].flatMap((folder): Place[] => [
      { folder, isDeep: false, isWanted: (path) => GIT_FILES.has(path) },
      ...REF_FOLDERS.map((name) => ({
        folder: join(folder, name),
        isDeep: true,
        isWanted: (path: string) => !path.endsWith(".lock"),
      })),
    ]);
    const isWanted = (path: string) => !isIgnored(path, this.#layout?.ignored ?? new Set());
    return [...ofGit, { folder: root, isDeep: true, isWanted }];
  }

  async #watchPlace(place: Place, visited: Set<string>): Promise<void> {
    const prefixes = [""];
    for (const prefix of prefixes) {
      const folder = join(place.folder, prefix.slice(0, -1));
      if (this.#isClosed || visited.size >= limits.watchedFolders) {
        this.isComplete = false;
        return;
      }

      visited.add(folder);
      this.#watchFolder(place, folder, prefix);
      const entries =
        place.isDeep && WATCHES_EACH_FOLDER
          ? await readdir(folder, { withFileTypes: true }).catch(() => [])
          : [];
      for (const entry of entries) {
        if (entry.isDirectory() && place.isWanted(prefix + entry.name)) {
          prefixes.push(`${prefix}${entry.name}/`);
        }
      }
    }
  }

  #watchFolder(place: Place, folder: string, prefix: string): void {
    if (this.#watchers.has(folder)) {
      return;
    }

    const hear = (event: string, name: string | null) => {
      if (name === null || place.isWanted(prefix + name.replaceAll(sep, "/"))) {
        if (place.isDeep && name !== null && (event === "rename" || name.endsWith(".gitignore"))) {
          this.#renamed.add(join(folder, name));
        }
        this.#onChange();
      }
    };
    try {
      const recursive = place.isDeep && !WATCHES_EACH_FOLDER;
      const watcher = watch(folder, { persistent: false, recursive }, hear);
      watcher.on("error", () => {
        this.isComplete = false;
        this.#onChange();
      });
      this.#watchers.set(folder, watcher);
    } catch (error) {
      // A folder may be gone by now, or closed to git as well. Otherwise the system has no watches left.
      this.isComplete &&= ["ENOENT", "ENOTDIR", "EACCES"].includes(
        (error as NodeJS.ErrnoException).code ?? "",
      );
    }
  }

  #forget(isUnwanted: (folder: string) => boolean): void {
    for (const [folder, watcher] of this.#watchers) {
      if (isUnwanted(folder)) {
        watcher.close();
        this.#watchers.delete(folder);
      }
    }
  }
}

function* foldersUp(folder: string): Generator<string> {
  for (let end = folder.length; end > 0; end = folder.lastIndexOf(sep, end - 1)) {
    yield folder.slice(0, end);
  }
}
