import { expandHome } from "../text/expandHome.ts";

type Input = Readonly<Record<string, unknown>>;

const PATH_FIELDS = ["dir", "file"];
/** Also a folder on another machine, such as `build:~/src`. */
const ABSOLUTE = /^(?:[\\/]|[A-Za-z]:[\\/]|[\w.-]{2,}:[~/])/;

/** What a shell and its folder do for the CLI: `~` is the home folder, and a relative path starts in `folder`. */
export function anchorPaths(input: Input, folder: string, userHome: string): Input {
  const anchored = PATH_FIELDS.flatMap((field) => {
    const typed = input[field];
    if (typeof typed !== "string" || input.on !== undefined) {
      return [];
    }
    const path = expandHome(typed, userHome);
    return [[field, ABSOLUTE.test(path) ? path : `${folder}/${path}`]];
  });
  return { ...input, ...Object.fromEntries(anchored) };
}
