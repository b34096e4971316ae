/** Where the loop's files are, from the top of a checkout, with forward slashes as git gives them. */
export const loopPaths = {
  folder: ".ember",
  config: ".ember/config.json",
  state: ".ember/state.json",
  progress: ".ember/progress.txt",
  ignore: ".ember/.gitignore",
  memory: "EMBER.md",
  prds: "docs/prd",
} as const;

export const PRD_SKILL = "ember-prd";

/** What `isOwnPath` is true of, as git's pathspecs with the magic `glob`. */
export const OWN_GLOBS: ReadonlyArray<string> = [
  `${loopPaths.folder}/**`,
  loopPaths.memory,
  `${loopPaths.prds}/**`,
  `.*/skills/${PRD_SKILL}/**`,
];

const INSTALLED_SKILL = new RegExp(`^\\.[^/]*/skills/${PRD_SKILL}/`);

/** Ember's own files and the PRDs. They never make a tree dirty, and are never stashed or reverted. */
export function isOwnPath(path: string): boolean {
  const isInside = (folder: string): boolean => path.startsWith(`${folder}/`);
  return (
    path === loopPaths.memory ||
    isInside(loopPaths.folder) ||
    isInside(loopPaths.prds) ||
    INSTALLED_SKILL.test(path)
  );
}
