import type { Environment } from "../host/localProtocol.ts";

/** Windows ignores letter case in a variable's name, and usually spells this one `Path`. */
function variableName(environment: Environment, name: string, platform: string): string {
  if (platform !== "win32") {
    return name;
  }
  return Object.keys(environment).find((key) => key.toUpperCase() === name.toUpperCase()) ?? name;
}

export function readVariable(environment: Environment, name: string, platform: string): string | undefined {
  return environment[variableName(environment, name, platform)];
}

function delimiter(platform: string): string {
  return platform === "win32" ? ";" : ":";
}

export function searchPath(environment: Environment, platform: string): ReadonlyArray<string> {
  const path = readVariable(environment, "PATH", platform);
  return path ? path.split(delimiter(platform)) : [];
}

export function withSearchPath(
  environment: Environment,
  folders: ReadonlyArray<string>,
  platform: string,
): Environment {
  return { ...environment, [variableName(environment, "PATH", platform)]: folders.join(delimiter(platform)) };
}

export function withFirstOnPath(environment: Environment, folder: string, platform: string): Environment {
  const others = searchPath(environment, platform).filter((entry) => entry !== folder);
  return withSearchPath(environment, [folder, ...others], platform);
}
