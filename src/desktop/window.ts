import { join } from "node:path";
import { app, BrowserWindow, type BrowserWindowConstructorOptions, nativeTheme, screen } from "electron";
import { emberNight } from "../domain/theme/houseThemes.ts";
import { type ChromeColors, TITLE_BAR_HEIGHT } from "../domain/window/desktopShell.ts";
import { backdropOptions, showsMaterial } from "./backdrop.ts";
import { isReachable, readWindowState, writeWindowState } from "./windowState.ts";

const FIRST_SIZE = { width: 1280, height: 820 };
const CLEAR = "#00000000";
const TRAFFIC_LIGHT_SIZE = 14;

let colors: ChromeColors = {
  dark: true,
  background: emberNight.background,
  foreground: emberNight.foreground,
};

export function createWindow(folder: string, preload: string): BrowserWindow {
  const stateFile = join(folder, "state.json");
  const state = readWindowState(stateFile);
  const workAreas = screen.getAllDisplays().map((display) => display.workArea);
  colors = state?.colors ?? colors;

  const window = new BrowserWindow({
    ...(state && isReachable(state.bounds, workAreas) ? state.bounds : FIRST_SIZE),
    ...titleBar(),
    ...backdropOptions(),
    title: "Ember",
    minWidth: 560,
    minHeight: 360,
    backgroundColor: colors.background,
    webPreferences: {
      preload,
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      nodeIntegrationInSubFrames: false,
      nodeIntegrationInWorker: false,
      webviewTag: false,
      webSecurity: true,
      spellcheck: false,
    },
  });

  if (state?.maximized) {
    window.maximize();
  }
  window.on("close", () => {
    writeWindowState(stateFile, {
      bounds: window.getNormalBounds(),
      maximized: window.isMaximized(),
      colors,
    });
  });
  return window;
}

/** The page draws the title bar, and the system draws only its own buttons over it. */
function titleBar(): BrowserWindowConstructorOptions {
  if (process.platform === "darwin") {
    return {
      titleBarStyle: "hiddenInset",
      // Here this only tells the page, through `env(titlebar-area-x)`, where the buttons are.
      titleBarOverlay: { height: TITLE_BAR_HEIGHT },
      trafficLightPosition: { x: TRAFFIC_LIGHT_SIZE, y: (TITLE_BAR_HEIGHT - TRAFFIC_LIGHT_SIZE) / 2 },
    };
  }
  return { titleBarStyle: "hidden", titleBarOverlay: overlay() };
}

function overlay() {
  return { color: colors.background, symbolColor: colors.foreground, height: TITLE_BAR_HEIGHT };
}

export function tint(window: BrowserWindow, chosen: ChromeColors): void {
  colors = { dark: chosen.dark, background: chosen.background, foreground: chosen.foreground };
  nativeTheme.themeSource = colors.dark ? "dark" : "light";
  paint(window);
}

/** Paints what lies behind the page and under the window's buttons, unless a material is to show there. */
export function paint(window: BrowserWindow): void {
  const color = showsMaterial(window) ? CLEAR : colors.background;
  window.setBackgroundColor(color);
  if (process.platform !== "darwin") {
    window.setTitleBarOverlay({ ...overlay(), color });
  }
}

export function raise(window: BrowserWindow): void {
  if (window.isMinimized()) {
    window.restore();
  }
  window.show();
  window.focus();
  if (process.platform === "darwin") {
    app.focus({ steal: true });
  }
}
