import { programName } from "../process/shells.ts";

interface Family {
  readonly programs: ReadonlyArray<string>;
  readonly hasWindow: boolean;
  readonly template: ReadonlyArray<string>;
}

const AT_PLACE = "{file}:{line}:{column}";

// biome-ignore format: a row for each family
const FAMILIES: ReadonlyArray<Family> = [
  { hasWindow: true, template: ["--goto", AT_PLACE], programs: ["code", "code-insiders", "codium", "cursor", "windsurf"] },
  { hasWindow: true, template: [AT_PLACE], programs: ["zed", "zeditor", "subl", "sublime_text"] },
  { hasWindow: true, template: ["--line", "{line}", "{file}"], programs: ["idea", "webstorm", "pycharm", "goland", "clion", "rider", "rustrover", "phpstorm", "rubymine", "kate", "mate", "xed"] },
  { hasWindow: true, template: ["+{line}", "{file}"], programs: ["gvim", "mvim", "gedit", "gnome-text-editor", "bbedit"] },
  { hasWindow: true, template: ["-n{line}", "-c{column}", "{file}"], programs: ["notepad++"] },
  { hasWindow: true, template: ["{file}"], programs: ["notepad"] },
  { hasWindow: false, template: ["+{line}", "{file}"], programs: ["vi", "vim", "nvim", "nano", "pico", "joe", "mg", "mcedit"] },
  { hasWindow: false, template: ["+{line}:{column}", "{file}"], programs: ["emacs", "emacsclient", "kak", "micro"] },
  { hasWindow: false, template: [AT_PLACE], programs: ["hx", "helix"] },
];

/** Tried in this order when nothing names an editor. */
export const USUAL_EDITORS = FAMILIES.filter(({ hasWindow }) => hasWindow).flatMap(
  ({ programs }) => programs,
);

/** What `EDITOR="code --wait"` has for git's sake. Here it would only keep a process about. */
const WAIT_FLAGS = ["--wait", "-w"];

export interface EditorCall {
  readonly args: ReadonlyArray<string>;
  /** An editor that Ember does not know gets a terminal, which does a windowed one no harm. */
  readonly hasWindow: boolean;
}

/** `file` must be absolute, which is what keeps it from being read as a flag or a `+command`. */
export function editorCall(
  program: string,
  ownArgs: ReadonlyArray<string>,
  place: { readonly file: string; readonly line: number; readonly column: number },
): EditorCall {
  const name = programName(program).replace(/(?:64|\.sh|\.basic|\.tiny)$/, "");
  const family = FAMILIES.find(({ programs }) => programs.includes(name));
  const hasWindow = family?.hasWindow ?? false;
  const kept = ownArgs.filter((word) => !hasWindow || !WAIT_FLAGS.includes(word));
  const words = kept.some((word) => word.includes("{file}"))
    ? kept
    : [...kept, ...(family?.template ?? ["{file}"])];

  const fill = (_mark: string, key: keyof typeof place) => String(place[key]);
  return { args: words.map((word) => word.replace(/\{(file|line|column)\}/g, fill)), hasWindow };
}
