import type { Environment } from "../domain/host/localProtocol.ts";
import { DESKTOP_LAUNCH_VARIABLE } from "./desktopLaunch.ts";

const DROPPED = new Set([
  "ELECTRON_RUN_AS_NODE",
  "ELECTRON_NO_ATTACH_CONSOLE",
  "NODE_OPTIONS",
  "EMBER_SESSION",
  "EMBER_BRIDGE_URL",
  "EMBER_BRIDGE_TOKEN",
  DESKTOP_LAUNCH_VARIABLE,
]);

/** Set by an AppImage. With `ARGV0` set, zsh would give every program that name. */
const APP_IMAGE_VARIABLES = new Set(["APPIMAGE", "APPDIR", "ARGV0", "OWD"]);
const APP_IMAGE_PATHS = new Set(["PATH", "LD_LIBRARY_PATH", "XDG_DATA_DIRS", "GSETTINGS_SCHEMA_DIR"]);

type Variable = [name: string, value: string];

/** An AppImage puts its own folders, which go when it exits, ahead of the system's. */
function outsideAppImage([name, value]: Variable, mounted: string): Variable[] {
  if (APP_IMAGE_VARIABLES.has(name)) {
    return [];
  }
  if (!APP_IMAGE_PATHS.has(name)) {
    return [[name, value]];
  }
  const folders = value.split(":").filter((folder) => !`${folder}/`.startsWith(`${mounted}/`));
  return folders.length === 0 ? [] : [[name, folders.join(":")]];
}

/**
 * The environment of a window's process, and of what that process starts. A window belongs to the
 * person, even one opened from inside a session or from another Electron app's terminal.
 */
export function windowEnvironment(inherited: NodeJS.ProcessEnv): Environment {
  const kept = Object.entries(inherited).filter(
    (entry): entry is Variable => entry[1] !== undefined && !DROPPED.has(entry[0].toUpperCase()),
  );
  const mounted = inherited.APPIMAGE && inherited.APPDIR;
  return Object.fromEntries(mounted ? kept.flatMap((variable) => outsideAppImage(variable, mounted)) : kept);
}
