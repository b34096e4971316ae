import { join, relative } from "node:path";
import type { SourceFile } from "typescript/ast";
import { API, type Checker } from "typescript/sync";
import { projectRoot } from "../build/paths.ts";

/** Each string, and the first place that has it. */
export type Strings = Map<string, string>;

export interface ProjectFile {
  /** From the project's root, with forward slashes. */
  readonly path: string;
  readonly source: SourceFile;
  readonly checker: Checker;
}

/** Shows `visit` each of Ember's own files that a tsconfig compiles, in the order of their paths. */
export function forEachFile(tsconfig: string, visit: (file: ProjectFile) => void): void {
  const api = new API({ cwd: projectRoot });
  try {
    const snapshot = api.createSnapshot({ openProjects: [join(projectRoot, tsconfig)] });
    for (const { program, checker } of snapshot.getProjects()) {
      const names = program.getSourceFileNames().filter((name) => !name.includes("/node_modules/"));
      for (const source of names.toSorted().flatMap((name) => program.getSourceFile(name) ?? [])) {
        visit({ path: relative(projectRoot, source.fileName).replaceAll("\\", "/"), source, checker });
      }
    }
  } finally {
    api.close();
  }
}
