import { join, resolve } from "node:path";
import { parse } from "smol-toml";
import type { AgentLaunch, Place } from "../../domain/attach/attach.ts";
import { flagValues } from "../../domain/attach/commandLine.ts";
import { foldersUpFrom } from "../../domain/text/foldersUpFrom.ts";

export function codexHome({ environment, userHome }: Pick<Place, "environment" | "userHome">): string {
  return environment.CODEX_HOME || join(userHome, ".codex");
}

/** The config files of a launch, the one that counts most last. */
export function configFiles(launch: AgentLaunch): ReadonlyArray<string> {
  const profiles = flagValues(launch.args, "-p", "--profile").map((name) => `${name}.config.toml`);
  const files = ["config.toml", ...profiles].map((name) => join(codexHome(launch), name));
  return ["/etc/codex/config.toml", ...files];
}

/** Where a project may have settings, which count only if it is trusted. */
export function projectConfigFiles({ cwd, args }: AgentLaunch): ReadonlyArray<string> {
  const start = resolve(cwd, flagValues(args, "-C", "--cd").at(-1) ?? "");
  return foldersUpFrom(start).map((folder) => join(folder, ".codex", "config.toml"));
}

/** What the `configFiles` hold. Null if one does not parse. */
export function readConfigs(launch: AgentLaunch): ReadonlyArray<unknown> | null {
  try {
    return configFiles(launch).map((file) => parse(launch.readText(file) ?? ""));
  } catch {
    return null;
  }
}
