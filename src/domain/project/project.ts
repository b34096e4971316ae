import * as Schema from "effect/Schema";

export const Project = Schema.Struct({
  /** The top of its main working tree. */
  path: Schema.String,
  /** Its folder's name, after as many parent folders as tell it from the other projects. */
  name: Schema.String,
  /** Epoch milliseconds. */
  seenAt: Schema.Finite,
});
export type Project = typeof Project.Type;

function ending(path: string, length: number): string {
  const names = path.split(/[\\/]/).filter((name) => name !== "");
  return names.slice(-length).join("/") || path;
}

export function projectName(path: string, allPaths: ReadonlyArray<string>): string {
  let rivals = allPaths.filter((other) => other !== path);
  for (let length = 1; ; length++) {
    const name = ending(path, length);
    rivals = rivals.filter((other) => ending(other, length).toLowerCase() === name.toLowerCase());
    if (rivals.length === 0 || name === ending(path, length + 1)) {
      return name;
    }
  }
}

export function findProject<Named extends Pick<Project, "name" | "path">>(
  projects: ReadonlyArray<Named>,
  reference: string,
): Named | undefined {
  const wanted = reference.replace(/(?<=.)[\\/]$/, "");
  return (
    projects.find(({ path, name }) => path === wanted || name === wanted) ??
    projects.find(({ name }) => name.toLowerCase() === wanted.toLowerCase())
  );
}
