import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Place } from "../../src/domain/attach/attach.ts";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import { limits } from "../../src/domain/limits.ts";
import { homeIn } from "../../src/domain/process/environment.ts";

export function placeOf(cwd: string, environment: Environment, emberUserHome: string): Place {
  const userHome = homeIn(environment, process.platform) ?? emberUserHome;

  function readText(path: string): string | null {
    try {
      const file = resolve(cwd, path);
      const stats = statSync(file);
      // The decoder drops a byte order mark.
      return stats.isFile() && stats.size <= limits.configBytes
        ? new TextDecoder().decode(readFileSync(file))
        : null;
    } catch {
      return null;
    }
  }
  return { cwd, environment, userHome, readText, exists: (path) => existsSync(resolve(cwd, path)) };
}
