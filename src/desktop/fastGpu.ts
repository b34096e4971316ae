import { spawnSync } from "node:child_process";
import { win32 } from "node:path";
import { app } from "electron";

/** Where Settings › Display › Graphics keeps a value for each program, named by its path. */
const PREFERENCES = String.raw`HKCU\Software\Microsoft\DirectX\UserGpuPreferences`;
const ALWAYS_THERE = String.raw`HKCU\Environment`;
const PATIENCE_MILLISECONDS = 2000;

/** Null for a key or a value that is missing, and also where reading the registry is forbidden. */
function queryRegistry(...words: string[]): string | null {
  const reg = win32.join(process.env.SystemRoot ?? String.raw`C:\Windows`, "System32", "reg.exe");
  const options = { encoding: "utf8", timeout: PATIENCE_MILLISECONDS, windowsHide: true } as const;
  const { status, stdout } = spawnSync(reg, ["query", ...words], options);
  return status === 0 ? stdout : null;
}

/** "Let Windows decide", once chosen, is a preference too. So is one that cannot be read. */
function hasNoPreference(): boolean {
  const value = queryRegistry(PREFERENCES, "/v", process.execPath);
  return value === null ? queryRegistry(ALWAYS_THERE) !== null : !/\bGpuPreference=\d/i.test(value);
}

/** A Windows laptop gives a new program its slower GPU. Call this before the app is ready. It writes nothing. */
export function askForFastGpu(): void {
  if (process.platform === "win32" && hasNoPreference()) {
    app.commandLine.appendSwitch("force_high_performance_gpu");
  }
}
