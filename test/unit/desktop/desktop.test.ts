import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { fakeElectron } from "../../fakes/electron.ts";
import { folderWith, writeFiles } from "../../support/folderWith.ts";

const ORIGIN = "http://127.0.0.1:4100";
const realPlatform = process.platform;

afterEach(() => Object.defineProperty(process, "platform", { value: realPlatform }));

async function launch({
  home = folderWith(),
  platform = "linux",
  release = "10.0.22631",
  prepare = null,
} = {}) {
  const fake = fakeElectron();
  const newLink = vi.fn(async () => `${ORIGIN}/#link=code`);
  prepare?.(fake.module, newLink);
  vi.resetModules();
  vi.doMock("electron", () => fake.module);
  vi.doMock("node:os", async (original) => ({ ...(await original()), release: () => release }));
  const { runDesktop } = await import("../../../src/desktop/desktop.ts");
  await import("../../../src/desktop/preload.ts");

  Object.defineProperty(process, "platform", { value: platform });
  const readyFile = join(home, "ready");
  await runDesktop({ home, distribution: "dist", node: "node", readyFile }, "app", newLink);
  const [window] = fake.windows;
  return { ...fake, ...fake.module, home, readyFile, newLink, window, page: fake.exposed.emberDesktop };
}

function isPrevented(emitter, name, details = {}) {
  const event = { ...details, preventDefault: vi.fn() };
  emitter.emit(name, event);
  return event.preventDefault.mock.calls.length > 0;
}

describe("the window", () => {
  it("loads a link from the host in an isolated, sandboxed page, and tells the CLI", async () => {
    const { window, readyFile } = await launch();
    expect(window.loaded).toEqual([`${ORIGIN}/#link=code`]);
    expect(window.options.webPreferences).toMatchObject({
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      webviewTag: false,
      preload: join("app", "preload.cjs"),
    });
    expect(existsSync(readyFile)).toBe(true);
  });

  it.each([
    ["linux", "hidden"],
    ["win32", "hidden"],
    ["darwin", "hiddenInset"],
  ])("leaves the title bar to the page on %s", async (platform, titleBarStyle) => {
    const { window } = await launch({ platform });
    expect(window.options).toMatchObject({ titleBarStyle, titleBarOverlay: { height: 40 } });
  });

  it("comes back where it was, in the colours it had", async () => {
    const { window, page, home } = await launch();
    window.bounds = { x: 50, y: 60, width: 900, height: 700 };
    window.maximize();
    page.setChromeColors({ dark: false, background: "#fbf7f1", foreground: "#2c2622" });
    window.close();

    const next = await launch({ home });
    expect(next.window.options).toMatchObject({ ...window.bounds, backgroundColor: "#fbf7f1" });
    expect(next.window.maximized).toBe(true);
  });

  it("ignores a place on a monitor that has gone, and a damaged record", async () => {
    const { window, home } = await launch();
    window.bounds = { x: 3000, y: 60, width: 900, height: 700 };
    window.close();
    expect((await launch({ home })).window.options.x).toBeUndefined();

    writeFiles(home, { "window/state.json": '{"version":1,"bou' });
    expect((await launch({ home })).window.options.width).toBe(1280);
  });

  it("quits on closing and asks nothing more of the host", async () => {
    const { window, app, newLink } = await launch();
    window.close();
    expect(app.quit).toHaveBeenCalled();
    expect(newLink).toHaveBeenCalledTimes(1);
  });

  it("stays in the dock on macOS, and reopens from there", async () => {
    const { window, windows, app } = await launch({ platform: "darwin" });
    window.close();
    app.emit("activate");
    await vi.waitFor(() => expect(windows[1].loaded).toHaveLength(1));
    expect(app.quit).not.toHaveBeenCalled();
  });

  it("says why the host cannot be reached, and tries again when asked", async () => {
    const { window, dialog } = await launch({
      prepare(electron, newLink) {
        newLink.mockRejectedValueOnce(new Error("The host did not start."));
        electron.dialog.showMessageBox.mockResolvedValueOnce({ response: 0 });
      },
    });
    expect(dialog.showMessageBox.mock.calls[0][1].detail).toBe("The host did not start.");
    expect(window.loaded).toHaveLength(1);
  });
});

describe("one instance", () => {
  it("makes a second one leave without a window", async () => {
    const { app, windows } = await launch({
      prepare: (electron) => electron.app.requestSingleInstanceLock.mockReturnValue(false),
    });
    expect(app.exit).toHaveBeenCalledWith(0);
    expect(windows).toEqual([]);
  });

  it("raises the first one's window, and follows a host that moved", async () => {
    const { app, window, windows, newLink } = await launch();
    window.minimized = true;
    newLink.mockResolvedValue("http://127.0.0.1:4200/#link=other");
    app.emit("second-instance", {}, [], "", app.requestSingleInstanceLock.mock.calls[0][0]);

    await vi.waitFor(() => expect(window.loaded.at(-1)).toBe("http://127.0.0.1:4200/#link=other"));
    expect(window.minimized).toBe(false);
    expect(windows).toHaveLength(1);
  });
});

describe("the page", () => {
  it("can reload, but cannot go anywhere else or open a window", async () => {
    const contents = (await launch()).window.webContents;
    const elsewhere = [
      "https://example.com/",
      "http://127.0.0.1:41000/",
      "file:///tmp/page.html",
      "nonsense",
    ];
    for (const name of ["will-navigate", "will-frame-navigate", "will-redirect"]) {
      expect(isPrevented(contents, name, { url: `${ORIGIN}/` })).toBe(false);
      expect(elsewhere.filter((url) => !isPrevented(contents, name, { url }))).toEqual([]);
    }
    expect(isPrevented(contents, "will-attach-webview")).toBe(true);
    expect(contents.setWindowOpenHandler.mock.calls[0][0]({ url: ORIGIN })).toEqual({ action: "deny" });
  });

  it("gets no permission and no download", async () => {
    const { defaultSession } = (await launch()).session;
    const microphone = { mediaTypes: ["audio"], isMainFrame: true, requestingUrl: `${ORIGIN}/` };
    const requests = [
      ["media", microphone],
      ["media", { ...microphone, mediaTypes: ["audio", "video"] }],
      ["media", { ...microphone, isMainFrame: false }],
      ["media", { ...microphone, requestingUrl: "https://example.test/" }],
      ["geolocation", microphone],
    ];
    const answers = [];
    for (const [permission, details] of requests) {
      const [ask] = defaultSession.setPermissionRequestHandler.mock.calls[0];
      ask(null, permission, (isGranted) => answers.push(isGranted), details);
    }
    expect(answers).toEqual([true, false, false, false, false]);
    expect(defaultSession.setPermissionCheckHandler.mock.calls[0][0]()).toBe(false);
    expect(isPrevented(defaultSession, "will-download")).toBe(true);
  });

  it("is under a strict policy as well as the host's own", async () => {
    const { defaultSession } = (await launch()).session;
    const answer = vi.fn();
    const responseHeaders = { "Content-Security-Policy": ["img-src 'none'"] };
    const [onHeaders] = defaultSession.webRequest.onHeadersReceived.mock.calls[0];
    onHeaders({ url: `${ORIGIN}/`, resourceType: "mainFrame", responseHeaders }, answer);

    const [hosts, own] = answer.mock.calls[0][0].responseHeaders["Content-Security-Policy"];
    expect(hosts).toBe("img-src 'none'");
    expect(own).toContain("default-src 'none'; script-src 'self';");
    expect(own).toContain("connect-src 'self' ws://127.0.0.1:4100;");
  });
});

describe("the shell that the preload exposes", () => {
  it("gives a file's path and the clipboard's image, and maximises the window", async () => {
    const { page, window, clipboard, webUtils } = await launch();
    webUtils.getPathForFile.mockReturnValue("/home/a b.txt");
    expect(page.pathOfFile(new File([], "a b.txt"))).toBe("/home/a b.txt");

    expect(await page.readClipboardImage()).toBeNull();
    clipboard.read.mockResolvedValue([{ types: ["image/png"], getType: async () => new Blob(["png"]) }]);
    expect(Buffer.from(await page.readClipboardImage()).toString()).toBe("png");

    await page.toggleMaximised();
    expect(window.isMaximized()).toBe(true);
    await page.toggleMaximised();
    expect(window.isMaximized()).toBe(false);
  });

  it("reaches the clipboard, the badge and the window's colours", async () => {
    const { page, app, window, nativeTheme } = await launch();
    await page.writeClipboard("héllo");
    expect(await page.readClipboard()).toBe("héllo");

    page.setBadge(3);
    page.setBadge(-1);
    page.setBadge("many");
    expect(app.setBadgeCount.mock.calls).toEqual([[3]]);

    page.setChromeColors({ dark: true, background: "red", foreground: "#ffffff" });
    page.setChromeColors({ dark: false, background: "#ffffff", foreground: "#000000" });
    expect(window.setTitleBarOverlay.mock.calls).toEqual([
      [{ color: "#ffffff", symbolColor: "#000000", height: 40 }],
    ]);
    expect(nativeTheme.themeSource).toBe("light");
  });

  it("opens only web and mail addresses", async () => {
    const { page, shell } = await launch();
    for (const url of [
      "https://example.com/a",
      "mailto:a@example.com",
      "file:///tmp/x",
      "smb://x/y",
      "",
      7,
    ]) {
      page.openExternal(url);
    }
    expect(shell.openExternal.mock.calls).toEqual([["https://example.com/a"], ["mailto:a@example.com"]]);
  });

  it("focuses a notification's session when it is clicked, and hands the page no IPC event", async () => {
    const { page, notifications, window } = await launch();
    const listener = vi.fn();
    page.onCommand(listener);
    page.notify({ title: "api", body: "first", session: "s1" });
    page.notify({ title: "api", body: "Run <b>this</b>?", session: "s1" });
    notifications[1].emit("click");

    await vi.waitFor(() => expect(listener.mock.calls).toEqual([["focus", { session: "s1" }]]));
    expect(notifications[0].close).toHaveBeenCalled();
    expect(notifications[1].options.body).not.toContain("<");
    expect(window.focus).toHaveBeenCalled();
  });

  it.each([
    ["an inner frame", { senderFrame: { url: `${ORIGIN}/`, parent: {} } }],
    ["another origin", { senderFrame: { url: "https://example.com/", parent: null } }],
    ["a frame that has gone", { senderFrame: null }],
    ["another window", { sender: {} }],
  ])("refuses %s", async (_name, overrides) => {
    const { ipcMain, handlers, messageFrom, shell } = await launch();
    ipcMain.emit("ember:openExternal", messageFrom(overrides), "https://example.com/");
    expect(shell.openExternal).not.toHaveBeenCalled();
    expect(() => handlers.get("ember:readClipboard")(messageFrom(overrides))).toThrow("Refused");
  });
});

describe("the menu", () => {
  it.each(["linux", "win32"])(
    "replaces the default one with no accelerator at all on %s",
    async (platform) => {
      expect((await launch({ platform })).Menu.setApplicationMenu.mock.calls).toEqual([[[]]]);
    },
  );

  it("uses only Cmd on macOS, leaves Cmd+W to the page, and runs rows of the command table", async () => {
    const { commandTable } = await import("../../../src/domain/commands/table.ts");
    const { Menu, page } = await launch({ platform: "darwin" });
    const items = Menu.setApplicationMenu.mock.calls[0][0].flatMap((menu) => menu.submenu ?? []);
    expect(items.flatMap((item) => item.accelerator ?? [])).toEqual(["Cmd+Shift+M", "Cmd+Shift+W"]);

    const sent = [];
    page.onCommand((command) => sent.push(command));
    for (const item of items) {
      item.click?.();
    }
    await vi.waitFor(() => expect(sent).toHaveLength(5));
    expect(commandTable.map((spec) => spec.name)).toEqual(expect.arrayContaining(sent));
  });

  it("takes the page's language, also where Electron has a label of its own", async () => {
    const { SHELL_WORDS } = await import("../../../src/domain/window/shellWords.ts");
    const { Menu, page } = await launch({ platform: "darwin" });
    page.setWords(Object.fromEntries(Object.keys(SHELL_WORDS).map((name) => [name, "Слово"])));
    const [own, ...menus] = Menu.setApplicationMenu.mock.lastCall[0];
    const items = [...menus, ...[own, ...menus].flatMap(({ submenu }) => submenu)];
    expect(new Set(items.filter(({ type }) => !type).map(({ label }) => label))).toEqual(new Set(["Слово"]));
  });
});

describe("the backdrop", () => {
  const mica = { material: "mica", inactiveOpacity: 0.8 };

  it("is a material on Windows 11, which a new theme leaves showing and a fade stands in for", async () => {
    const { window, page } = await launch({ platform: "win32" });
    expect(await page.setBackdrop(mica)).toBe(true);
    expect(window.setBackgroundMaterial).toHaveBeenLastCalledWith("mica");
    page.setChromeColors({ dark: false, background: "#fbf7f1", foreground: "#2c2622" });
    expect(window.setBackgroundColor).toHaveBeenLastCalledWith("#00000000");

    window.emit("focus");
    expect(window.opacity).toBe(1);
    window.emit("blur");
    expect(window.opacity).toBe(0.8);

    expect(await page.setBackdrop({ ...mica, material: "none" })).toBe(false);
    expect(window.opacity).toBe(1);
    expect(window.setBackgroundColor).toHaveBeenLastCalledWith("#fbf7f1");
  });

  it("is vibrancy on macOS, which stays while the window is inactive", async () => {
    const { window, page } = await launch({ platform: "darwin" });
    expect(await page.setBackdrop(mica)).toBe(true);
    expect(window.setVibrancy).toHaveBeenLastCalledWith("under-window");
    expect(window.options.visualEffectState).toBe("active");
    window.emit("blur");
    expect(window.opacity).toBe(1);
  });

  it.each([
    ["on Linux", { platform: "linux" }],
    ["on Windows 10", { platform: "win32", release: "10.0.19045" }],
    [
      "for a user who has turned transparency off",
      {
        platform: "darwin",
        prepare: ({ nativeTheme }) => Object.assign(nativeTheme, { prefersReducedTransparency: true }),
      },
    ],
  ])("is the theme's solid colour %s", async (_name, options) => {
    const { window, page } = await launch(options);
    expect(await page.setBackdrop(mica)).toBe(false);
    expect(window.setBackgroundColor).toHaveBeenLastCalledWith("#121017");
    expect(window.opacity).toBe(1);
  });
});
