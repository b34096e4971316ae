/** What the manifests of every ecosystem are read into. */

import { isObject } from "effect/Predicate";

export type Ecosystem = "npm" | "cargo" | "go" | "python";

export interface Dependency {
  readonly name: string;
  /** For one that is given by its folder, relative to the manifest's. */
  readonly path?: string | undefined;
  readonly onlyToBuild: boolean;
}

export interface Manifest {
  readonly ecosystem: Ecosystem;
  /** False for one that only lists members, or only says how files are read. */
  readonly isPackage: boolean;
  /** Empty where it gives none. */
  readonly name: string;
  readonly description: string;
  readonly dependencies: ReadonlyArray<Dependency>;
  /** Globs for a workspace's members. One that starts with `!` leaves folders out. */
  readonly members: ReadonlyArray<string>;
  /** It declares a program. */
  readonly isProgram: boolean;
}

export function manifestOf(ecosystem: Ecosystem, fields: Partial<Manifest>): Manifest {
  const blank = {
    isPackage: true,
    name: "",
    description: "",
    dependencies: [],
    members: [],
    isProgram: false,
  };
  return { ecosystem, ...blank, ...fields };
}

export type Table = Readonly<Record<string, unknown>>;

export function tableOf(value: unknown): Table {
  return isObject(value) ? (value as Table) : {};
}

export function textOf(value: unknown): string {
  return typeof value === "string" ? value.trim() : "";
}

/** The texts in a list. A lone text is a list of one. */
export function textsOf(value: unknown): string[] {
  return [value].flat().map(textOf).filter(Boolean);
}

/** The form in which an ecosystem compares names. */
export function packageKey(ecosystem: Ecosystem, name: string): string {
  const isLenient = ecosystem === "python" || ecosystem === "cargo";
  return `${ecosystem}:${isLenient ? name.toLowerCase().replace(/[-_.]+/g, "-") : name}`;
}
