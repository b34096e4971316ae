/** What the system draws behind the page: a material on Windows 11, and vibrancy on macOS. */
import { release } from "node:os";
import { type BrowserWindow, type BrowserWindowConstructorOptions, nativeTheme } from "electron";
import type { Backdrop } from "../domain/window/desktopShell.ts";

/** Windows 11 22H2. */
const FIRST_BUILD_WITH_MATERIALS = 22621;
const VIBRANCY = "under-window";

const inForce = new WeakMap<BrowserWindow, Backdrop>();

function systemHasMaterials(): boolean {
  const build = Number(release().split(".")[2]);
  return (
    process.platform === "darwin" || (process.platform === "win32" && build >= FIRST_BUILD_WITH_MATERIALS)
  );
}

/**
 * Some releases of Electron show a material only in a window that was created with one, and
 * `visualEffectState` cannot be set later. The background colour hides it until the page asks.
 */
export function backdropOptions(): BrowserWindowConstructorOptions {
  if (process.platform === "darwin") {
    return { vibrancy: VIBRANCY, visualEffectState: "active" };
  }
  return systemHasMaterials() ? { backgroundMaterial: "acrylic" } : {};
}

export function showsMaterial(window: BrowserWindow): boolean {
  return (inForce.get(window)?.material ?? "none") !== "none";
}

export function setBackdrop(window: BrowserWindow, wanted: Backdrop): void {
  if (!systemHasMaterials()) {
    return;
  }
  const material = nativeTheme.prefersReducedTransparency ? "none" : wanted.material;
  const isFirst = !inForce.has(window);
  inForce.set(window, { ...wanted, material });

  if (process.platform === "darwin") {
    window.setVibrancy(material === "none" ? null : VIBRANCY);
    return;
  }
  window.setBackgroundMaterial(material);
  fade(window, window.isFocused());
  if (isFirst) {
    window.on("focus", () => fade(window, true));
    window.on("blur", () => fade(window, false));
  }
}

/** Windows paints an inactive window's material solid, so the whole window fades in its place. */
function fade(window: BrowserWindow, isActive: boolean): void {
  const opacity = !isActive && showsMaterial(window) ? (inForce.get(window)?.inactiveOpacity ?? 1) : 1;
  if (opacity !== window.getOpacity()) {
    window.setOpacity(opacity);
  }
}
