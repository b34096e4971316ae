/** The life of the desktop app. It is one more client of the host, so quitting it ends no session. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { app, type BrowserWindow, dialog, Menu, session } from "electron";
import { type DesktopLaunch, parseDesktopLaunch } from "../client/desktopLaunch.ts";
import { APP_ID } from "../client/packagedApp.ts";
import { type HomePaths, homePaths } from "../domain/host/homePaths.ts";
import { SHELL_WORDS, type ShellWords } from "../domain/window/shellWords.ts";
import { channels } from "./channels.ts";
import { confineContents, confineSession } from "./confinement.ts";
import { askForFastGpu } from "./fastGpu.ts";
import { menuTemplate } from "./menu.ts";
import { serveShell } from "./serveShell.ts";
import { isSite, Site } from "./site.ts";
import { createWindow, raise } from "./window.ts";

/** Gives a fresh single-use link, and starts the host if need be. */
export type NewLink = (paths: HomePaths, launch: DesktopLaunch) => Promise<string>;

export async function runDesktop(first: DesktopLaunch, appFolder: string, newLink: NewLink): Promise<void> {
  const paths = homePaths(first.home, app.getPath("home"));
  const folder = join(paths.root, "window");

  // The lock lives in this folder, so there is one instance for each EMBER_HOME.
  const userData = join(folder, "electron");
  mkdirSync(userData, { recursive: true, mode: 0o700 });
  app.setPath("userData", userData);
  if (!app.requestSingleInstanceLock({ launch: JSON.stringify(first) })) {
    app.exit(0);
    return;
  }

  let launch = first;
  let window: BrowserWindow | null = null;
  let origin: string | null = null;
  let hasShown = false;
  let words: ShellWords = SHELL_WORDS;
  const hostOrigin = () => origin;

  async function load(target: BrowserWindow): Promise<void> {
    const link = await newLink(paths, launch);
    origin = new URL(link).origin;
    // A link differs from the page on show only in its fragment, and that alone loads nothing.
    if (target.webContents.getURL() !== "") {
      await target.loadURL("about:blank");
    }
    await target.loadURL(link);
  }

  function show(): Promise<void> {
    if (window) {
      raise(window);
      return Promise.resolve();
    }

    const created = createWindow(folder, join(appFolder, "preload.cjs"));
    window = created;
    created.on("closed", () => {
      window = null;
      app.setBadgeCount(0);
    });
    created.webContents.on("render-process-gone", (_event, { reason }) => {
      if (!hasShown && first.readyFile !== undefined) {
        // The CLI that is waiting falls back to a browser.
        app.exit(1);
      } else if (reason !== "clean-exit") {
        void offerRetry(created, `The page stopped (${reason}). Your sessions are still running.`);
      }
    });
    return connect(created);
  }

  async function connect(target: BrowserWindow): Promise<void> {
    const failure = await load(target).then(
      () => null,
      (error: Error) => error.message,
    );
    // A host that cannot be reached is no fault of Electron's, so that counts as shown too.
    if (!hasShown && first.readyFile !== undefined) {
      writeFileSync(first.readyFile, "");
    }
    hasShown = true;
    if (failure !== null && !target.isDestroyed()) {
      await offerRetry(target, failure);
    }
  }

  async function offerRetry(target: BrowserWindow, detail: string): Promise<void> {
    const { response } = await dialog.showMessageBox(target, {
      type: "error",
      message: words.cannotShow,
      detail,
      buttons: [words.tryAgain, words.closeWindow],
      cancelId: 1,
    });
    if (!target.isDestroyed()) {
      await (response === 0 ? connect(target) : target.close());
    }
  }

  const reconnect = () => void (window ? connect(window) : show());
  const sendCommand = (command: string, input: object) => {
    void show().then(() => window?.webContents.send(channels.command, command, input));
  };

  function setWords(translated: Partial<ShellWords>): void {
    words = { ...SHELL_WORDS, ...translated };
    Menu.setApplicationMenu(
      Menu.buildFromTemplate(menuTemplate(process.platform, words, sendCommand, reconnect)),
    );
  }

  app.on(
    "web-contents-created",
    (_event, contents) => isSite(contents) || confineContents(contents, hostOrigin),
  );
  app.on("window-all-closed", () => process.platform === "darwin" || app.quit());
  if (process.platform === "win32") {
    // Windows shows no notification from an app without an id. An installer's shortcut has ours.
    app.setAppUserModelId(app.isPackaged ? APP_ID : process.execPath);
  }
  askForFastGpu();

  const ready = app.whenReady().then(() => {
    confineSession(session.defaultSession, hostOrigin);
    const site = new Site(hostOrigin, join(first.distribution, "ui", "guest", "site.js"));
    serveShell({ window: () => window, hostOrigin, sendCommand, setWords, site });
    setWords({});
    app.on("activate", () => void show());
    return show();
  });

  app.on("second-instance", (_event, _words, _cwd, data) => {
    launch = parseDesktopLaunch((data as { launch?: unknown } | null)?.launch) ?? launch;
    void ready.then(async () => {
      await show();
      // The host may have been restarted on another port, which the page could never find by itself.
      const link = await newLink(paths, launch).catch(() => null);
      if (link && new URL(link).origin !== origin) {
        reconnect();
      }
    });
  });
  await ready;
}
