import { join } from "node:path";
import { parse } from "smol-toml";
import type { AgentLaunch, Place } from "../../domain/attach/attach.ts";
import { flagValues } from "../../domain/attach/commandLine.ts";

export function codexHome({ environment, userHome }: Place): string {
  return environment.CODEX_HOME || join(userHome, ".codex");
}

/** The config files of a launch, the one that counts most last. Null if one does not parse. */
export function readConfigs(launch: AgentLaunch): ReadonlyArray<unknown> | null {
  const profiles = flagValues(launch.args, "-p", "--profile").map((name) => `${name}.config.toml`);
  const files = ["config.toml", ...profiles].map((name) => join(codexHome(launch), name));
  try {
    return ["/etc/codex/config.toml", ...files].map((file) => parse(launch.readText(file) ?? ""));
  } catch {
    return null;
  }
}
