import type { English } from "../language/catalog.ts";

/** The words of the desktop shell: macOS's menu bar, and its one dialog. The page translates them for it. */
export const SHELL_WORDS = {
  about: "About Ember",
  services: "Services",
  hide: "Hide Ember",
  hideOthers: "Hide Others",
  unhide: "Show All",
  quit: "Quit Ember",
  session: "Session",
  new: "New Session",
  close: "Close Session",
  next: "Next Session",
  previous: "Previous Session",
  edit: "Edit",
  undo: "Undo",
  redo: "Redo",
  cut: "Cut",
  copy: "Copy",
  paste: "Paste",
  selectAll: "Select All",
  view: "View",
  mode: "Switch Night and Day",
  togglefullscreen: "Toggle Full Screen",
  reload: "Reload",
  toggleDevTools: "Toggle Developer Tools",
  window: "Window",
  minimize: "Minimize",
  zoom: "Zoom Window",
  closeWindow: "Close Window",
  cannotShow: "Ember cannot show your sessions",
  tryAgain: "Try again",
} satisfies Record<string, English>;

export type ShellWords = Readonly<Record<keyof typeof SHELL_WORDS, string>>;
