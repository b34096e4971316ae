import { windowEnvironment } from "../../client/windowEnvironment.ts";
import type { Environment } from "../../domain/host/localProtocol.ts";

interface TimeLimits {
  readonly downloadMs: number;
  /** A download that grows by nothing for this long is given up. */
  readonly stallMs: number;
  readonly progressMs: number;
  /** For Electron to show its window. A virus scanner can hold up the first start for long. */
  readonly electronStartMs: number;
  /** A browser that has not failed after this long is taken to have opened. */
  readonly browserStartMs: number;
}

/** What decides how a window can be opened here. */
export interface Machine {
  readonly platform: NodeJS.Platform;
  readonly environment: Environment;
  readonly isRoot: boolean;
  readonly limits: TimeLimits;
}

export function thisMachine(): Machine {
  return {
    platform: process.platform,
    environment: windowEnvironment(process.env),
    isRoot: process.getuid?.() === 0,
    limits: {
      downloadMs: 600_000,
      stallMs: 45_000,
      progressMs: 2_000,
      electronStartMs: 60_000,
      browserStartMs: 1_500,
    },
  };
}

export function hasDisplay({ platform, environment }: Machine): boolean {
  if (platform === "darwin" || platform === "win32") {
    return !environment.SSH_CONNECTION;
  }
  return Boolean(environment.DISPLAY || environment.WAYLAND_DISPLAY);
}

/** Chromium refuses to start as root with its sandbox on. Everyone else keeps it. */
export function sandboxArguments(machine: Machine): string[] {
  return machine.isRoot ? ["--no-sandbox"] : [];
}
