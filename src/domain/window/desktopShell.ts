import type { SiteView } from "../panel/site.ts";
import type { ShellWords } from "./shellWords.ts";

export interface DesktopNotification {
  readonly title: string;
  readonly body: string;
  /** Clicking the notification raises the window and runs `focus` on this session. */
  readonly session: string;
}

export interface ChromeColors {
  readonly dark: boolean;
  /** Both are `#rrggbb`. */
  readonly background: string;
  readonly foreground: string;
}

export interface Backdrop {
  readonly material: "acrylic" | "mica" | "tabbed" | "none";
  readonly inactiveOpacity: number;
}

export type CommandListener = (command: string, input: Readonly<Record<string, unknown>>) => void;

/** The height of the page's own title bar, which Electron's window controls are drawn over. */
export const TITLE_BAR_HEIGHT = 40;

/**
 * All that the page may ask of the program around it. Electron's preload exposes one as
 * `window.emberDesktop`; in a browser the page makes its own.
 */
export interface DesktopShell {
  readonly kind: "electron" | "browser";
  /** Only http, https and mailto. */
  openExternal(url: string): void;
  readClipboard(): Promise<string>;
  writeClipboard(text: string): Promise<void>;
  /** As a PNG, or null if the clipboard holds no image. */
  readClipboardImage(): Promise<ArrayBuffer | null>;
  /** Asks where, or puts it among the browser's downloads. */
  saveFile(name: string, text: string): Promise<void>;
  /** Null in a browser, which has only frames. */
  readonly site: SiteView | null;
  /** Empty for a file that is not on disk, and for every file in a browser. */
  pathOfFile(file: File): string;
  /** A page cannot maximise a browser, so there it fills the screen. */
  toggleMaximised(): Promise<void>;
  setChromeColors(colors: ChromeColors): void;
  /** Gives whether a material is now behind the page, which may then let it show through. */
  setBackdrop(backdrop: Backdrop): Promise<boolean>;
  /** How many sessions need the user, for the dock or task bar. */
  setBadge(count: number): void;
  notify(notification: DesktopNotification): void;
  setWords(words: ShellWords): void;
  raiseWindow(): void;
  /** Rows of the command table chosen from the menu or a notification. */
  onCommand(listener: CommandListener): void;
}
