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

/**
 * The environment of a window's process, and of what that process starts. A window belongs to the
 * person, even one opened from inside a session or from another Electron app's terminal.
 */
export function windowEnvironment(inherited: NodeJS.ProcessEnv): Environment {
  const kept = Object.entries(inherited).filter(
    (entry): entry is [string, string] => entry[1] !== undefined && !DROPPED.has(entry[0].toUpperCase()),
  );
  return Object.fromEntries(kept);
}
