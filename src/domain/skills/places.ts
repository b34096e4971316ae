/** Which folders a CLI reads, and which of them a skill is installed in. */

import { join, resolve } from "node:path";
import { foldersUpFrom } from "../text/foldersUpFrom.ts";
import type { SkillFolders, SkillPlace } from "./skill.ts";

type Exists = (path: string) => boolean;

export function skillFile(folder: string, name: string): string {
  return join(folder, name, "SKILL.md");
}

/** The folders from this one up to its repository's root. None outside a repository. */
export function upToRepository(cwd: string, exists: Exists): ReadonlyArray<string> {
  const folders = foldersUpFrom(cwd);
  return folders.slice(0, folders.findIndex((folder) => exists(join(folder, ".git"))) + 1);
}

/** A variable such as a CLI's home may be relative. */
export function userFolders(folders: SkillFolders, place: SkillPlace): ReadonlyArray<string> {
  return folders.user(place).map((folder) => resolve(place.cwd, folder));
}

export function projectFolders(
  folders: SkillFolders,
  place: SkillPlace,
  root: string,
): ReadonlyArray<string> {
  return folders.project(place).map((folder) => join(root, folder));
}

/** Every folder in which a CLI that starts here finds skills by itself. */
export function foldersRead(folders: SkillFolders, place: SkillPlace, exists: Exists): ReadonlyArray<string> {
  const above = folders.staysInFolder ? [] : upToRepository(place.cwd, exists).slice(1);
  const inProject = [place.cwd, ...above].flatMap((root) => projectFolders(folders, place, root));
  return [...userFolders(folders, place), ...inProject];
}

export interface Reader {
  readonly agent: string;
  readonly folders: ReadonlyArray<string>;
}

export interface Target {
  readonly file: string;
  /** The agents that read it. */
  readonly agents: ReadonlyArray<string>;
}

/** What is there: nothing, a copy as Ember wrote it, or someone's own words. */
export type Holding = "nothing" | "embers" | "theirs";

/**
 * The copies of a skill that these CLIs have, and a new one for each that has none. Where it can, a
 * new one stays out of the folders of a CLI with the user's own version, which it might overrule.
 */
export function targetsOf(
  name: string,
  readers: ReadonlyArray<Reader>,
  holding: (file: string) => Holding,
): ReadonlyArray<Target> {
  const filesOf = ({ folders }: Reader) => folders.map((folder) => skillFile(folder, name));
  const lists = readers.map(filesOf);
  const avoided = lists.filter((files) => files.some((file) => holding(file) === "theirs")).flat();

  const chosen = lists.flatMap((files) => {
    const present = files.filter((file) => holding(file) !== "nothing");
    const free = files.filter((file) => !avoided.includes(file));
    return present.length > 0 ? present : [...free, ...files].slice(0, 1);
  });

  // Sorted, the shared folder is made before a CLI's own, which is often a link to it.
  return [...new Set(chosen)].sort().map((file) => ({
    file,
    agents: readers.filter((reader) => filesOf(reader).includes(file)).map(({ agent }) => agent),
  }));
}
