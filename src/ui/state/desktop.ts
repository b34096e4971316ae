import type { KeyPlatform } from "../../domain/keys/chord.ts";
import type { CommandListener, DesktopShell } from "../../domain/window/desktopShell.ts";

declare global {
  interface Window {
    readonly emberDesktop?: DesktopShell;
  }
}

function browserShell(): DesktopShell {
  const listeners: CommandListener[] = [];

  return {
    kind: "browser",
    openExternal(url) {
      if (/^(https?|mailto):/i.test(url)) {
        window.open(url, "_blank", "noopener,noreferrer");
      }
    },
    readClipboard: () => navigator.clipboard.readText(),
    writeClipboard: (text) => navigator.clipboard.writeText(text),
    async readClipboardImage() {
      const item = (await navigator.clipboard.read()).find(({ types }) => types.includes("image/png"));
      return item ? (await item.getType("image/png")).arrayBuffer() : null;
    },
    async saveFile(name, text) {
      const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      URL.revokeObjectURL(href);
    },
    site: null,
    pathOfFile: () => "",
    toggleMaximised: () =>
      document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
    setChromeColors(colors) {
      document.querySelector('meta[name="theme-color"]')?.setAttribute("content", colors.background);
    },
    setBackdrop: async () => false,
    setWords() {},
    setBadge(count) {
      // Only an installed app has a badge. The page's title carries the count in any case.
      navigator.setAppBadge?.(count).catch(() => {});
    },
    notify({ title, body, session }) {
      if (globalThis.Notification?.permission !== "granted") {
        return;
      }
      new Notification(title, { body, tag: session }).onclick = () => {
        window.focus();
        for (const listener of listeners) {
          listener("focus", { session });
        }
      };
    },
    raiseWindow: () => window.focus(),
    onCommand: (listener) => listeners.push(listener),
  };
}

function detectKeyPlatform(): KeyPlatform {
  if (navigator.userAgent.includes("Macintosh")) {
    return "mac";
  }
  return navigator.userAgent.includes("Windows") ? "windows" : "linux";
}

export const desktop: DesktopShell = window.emberDesktop ?? browserShell();

/** The platform of the keyboard, which through a tunnel need not be the host's. */
export const keyPlatform = detectKeyPlatform();

/** A tab keeps some keys for itself. Electron and an app window pass them all on. */
export const isBrowserTab = desktop.kind === "browser" && matchMedia("(display-mode: browser)").matches;
