import { existsSync } from "node:fs";
import { join } from "node:path";
import which from "which";

const PROGRAMS = [
  "google-chrome-stable",
  "google-chrome",
  "chromium",
  "chromium-browser",
  "microsoft-edge-stable",
  "microsoft-edge",
  "brave-browser",
  "brave",
  "vivaldi",
];

const MAC_APPLICATIONS = ["Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser", "Vivaldi"];

const WINDOWS_PROGRAMS = [
  "Google/Chrome/Application/chrome.exe",
  "Chromium/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
  "BraveSoftware/Brave-Browser/Application/brave.exe",
  "Vivaldi/Application/vivaldi.exe",
];

/** The Chromium-family browsers that are installed, the likeliest to work first. */
export function findChromium(platform: NodeJS.Platform, environment: NodeJS.ProcessEnv): string[] {
  const onPath = PROGRAMS.map((program) => findOnPath(program, environment));
  const inPlace = usualPlaces(platform, environment).filter((place) => existsSync(place));
  return [...inPlace, ...onPath.filter((found) => found !== null)];
}

export function findOnPath(program: string, environment: NodeJS.ProcessEnv): string | null {
  const path = readVariable(environment, "PATH");
  return path ? which.sync(program, { path, nothrow: true }) : null;
}

function usualPlaces(platform: NodeJS.Platform, environment: NodeJS.ProcessEnv): string[] {
  if (platform === "darwin") {
    const folders = ["/Applications", join(environment.HOME ?? "/", "Applications")];
    return MAC_APPLICATIONS.flatMap((name) =>
      folders.map((folder) => join(folder, `${name}.app`, "Contents", "MacOS", name)),
    );
  }

  if (platform === "win32") {
    const names = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"];
    const folders = names.flatMap((name) => readVariable(environment, name) ?? []);
    return WINDOWS_PROGRAMS.flatMap((program) => folders.map((folder) => join(folder, program)));
  }
  return [];
}

/** Windows spells its variables in any case, and only `process.env` itself hides that. */
export function readVariable(environment: NodeJS.ProcessEnv, name: string): string | undefined {
  return environment[name] ?? Object.entries(environment).find(([key]) => key.toUpperCase() === name)?.[1];
}
