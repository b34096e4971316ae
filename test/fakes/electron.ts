/** The part of Electron that src/desktop uses. Tests put it in the real module's place. */
import { EventEmitter } from "node:events";
import { statSync } from "node:fs";
import { vi } from "vitest";

export function fakeElectron() {
  const windows: BrowserWindow[] = [];
  const views: WebContentsView[] = [];
  const notifications: Notification[] = [];
  const handlers = new Map();
  const exposed = {};
  let clipboardText = "";

  const app = Object.assign(new EventEmitter(), {
    getPath: () => "/nowhere",
    // Electron throws for a folder that does not exist.
    setPath: vi.fn((_name, path) => void statSync(path)),
    requestSingleInstanceLock: vi.fn((_data) => true),
    whenReady: async () => {},
    exit: vi.fn(),
    quit: vi.fn(),
    focus: vi.fn(),
    setBadgeCount: vi.fn(),
    setAppUserModelId: vi.fn(),
    isPackaged: false,
    commandLine: { appendSwitch: vi.fn() },
  });
  const ipcMain = Object.assign(new EventEmitter(), {
    handle: (channel, handler) => handlers.set(channel, handler),
  });

  /** A message from the newest window's top frame, unless the test says otherwise. */
  function messageFrom(overrides = {}) {
    const sender = windows.at(-1)?.webContents;
    return { sender, senderFrame: { url: sender?.getURL(), parent: null }, ...overrides };
  }

  const ipcRenderer = Object.assign(new EventEmitter(), {
    send: (channel, ...values) => ipcMain.emit(channel, messageFrom(), ...structuredClone(values)),
    invoke: async (channel, ...values) => handlers.get(channel)(messageFrom(), ...structuredClone(values)),
  });

  class BrowserWindow extends EventEmitter {
    options;
    bounds;
    loaded: string[] = [];
    maximized = false;
    minimized = false;
    destroyed = false;
    contentView = { addChildView: vi.fn(), removeChildView: vi.fn() };
    webContents = Object.assign(new EventEmitter(), {
      getURL: () => this.loaded.at(-1) ?? "",
      setWindowOpenHandler: vi.fn(),
      setWebRTCIPHandlingPolicy: vi.fn(),
      getZoomFactor: () => 1,
      focus: vi.fn(),
      send: (channel, ...values) => ipcRenderer.emit(channel, { sender: ipcRenderer }, ...values),
    });

    constructor(options) {
      super();
      this.options = options;
      this.bounds = { x: options.x ?? 0, y: options.y ?? 0, width: options.width, height: options.height };
      windows.push(this);
      app.emit("web-contents-created", {}, this.webContents);
    }

    loadURL = async (url) => void this.loaded.push(url);
    getNormalBounds = () => this.bounds;
    isMaximized = () => this.maximized;
    isMinimized = () => this.minimized;
    isDestroyed = () => this.destroyed;
    isFocused = () => false;
    show = vi.fn();
    focus = vi.fn();
    flashFrame = vi.fn();
    setBackgroundColor = vi.fn();
    setTitleBarOverlay = vi.fn();
    setBackgroundMaterial = vi.fn();
    setVibrancy = vi.fn();
    opacity = 1;
    getOpacity = () => this.opacity;

    setOpacity(opacity) {
      this.opacity = opacity;
    }

    maximize() {
      this.maximized = true;
    }

    unmaximize() {
      this.maximized = false;
    }

    restore() {
      this.minimized = false;
    }

    close() {
      this.emit("close");
      this.destroyed = true;
      this.emit("closed");
      app.emit("window-all-closed");
    }
  }

  class WebContentsView {
    options;
    loaded: string[] = [];
    webContents = Object.assign(new EventEmitter(), {
      session: defaultSession,
      loadURL: async (url) => void this.loaded.push(url),
      getURL: () => this.loaded.at(-1) ?? "",
      navigationHistory: {
        canGoBack: () => this.loaded.length > 1,
        canGoForward: () => false,
        goBack: vi.fn(),
        goForward: vi.fn(),
      },
      executeJavaScriptInIsolatedWorld: vi.fn(async (_world, _scripts) => null),
      setWindowOpenHandler: vi.fn(),
      reload: vi.fn(),
      focus: vi.fn(),
      close: vi.fn(),
    });

    constructor(options) {
      this.options = options;
      this.webContents.session = fromPartition(options.webPreferences.partition);
      views.push(this);
      app.emit("web-contents-created", {}, this.webContents);
    }

    setBounds = vi.fn();
    setVisible = vi.fn();
    setBackgroundColor = vi.fn();
  }

  class Notification extends EventEmitter {
    static isSupported = () => true;
    options;
    close = vi.fn();

    constructor(options) {
      super();
      this.options = options;
    }

    show() {
      notifications.push(this);
    }
  }

  const newSession = () =>
    Object.assign(new EventEmitter(), {
      setPermissionRequestHandler: vi.fn(),
      setPermissionCheckHandler: vi.fn(),
      setDevicePermissionHandler: vi.fn(),
      setSpellCheckerEnabled: vi.fn(),
      webRequest: { onHeadersReceived: vi.fn() },
    });
  const defaultSession = newSession();
  const partitions = new Map();

  function fromPartition(name) {
    partitions.set(name, partitions.get(name) ?? newSession());
    return partitions.get(name);
  }

  const module = {
    app,
    BrowserWindow,
    Notification,
    WebContentsView,
    ipcMain,
    ipcRenderer,
    contextBridge: { exposeInMainWorld: (name, value) => Object.assign(exposed, { [name]: value }) },
    clipboard: {
      read: vi.fn(async () => []),
      readText: async () => clipboardText,
      writeText: async (text) => {
        clipboardText = text;
      },
    },
    dialog: {
      showMessageBox: vi.fn(async (..._given) => ({ response: 1 })),
      showErrorBox: vi.fn(),
      showSaveDialog: vi.fn(async (_options) => ({ canceled: true, filePath: "" })),
    },
    Menu: { buildFromTemplate: (template) => template, setApplicationMenu: vi.fn() },
    nativeTheme: { themeSource: "system", prefersReducedTransparency: false },
    screen: { getAllDisplays: () => [{ workArea: { x: 0, y: 0, width: 1920, height: 1080 } }] },
    session: { defaultSession, fromPartition },
    webUtils: { getPathForFile: vi.fn((_file) => "") },
    shell: { openExternal: vi.fn(async (_url) => {}) },
  };

  return { module, windows, views, notifications, handlers, exposed, messageFrom };
}
