import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import writeFileAtomic from "write-file-atomic";
import type { HomePaths } from "../../domain/host/homePaths.ts";
import { pollUntil, startDetached } from "./detached.ts";
import { findChromium, findOnPath, readVariable } from "./findChromium.ts";
import { hasDisplay, type Machine, sandboxArguments } from "./machine.ts";

type NewLink = () => Promise<string>;

/** Opens Ember in a window with no tabs or address bar. Gives false if no browser would. */
export async function openAppWindow(paths: HomePaths, newLink: NewLink, machine: Machine): Promise<boolean> {
  if (!hasDisplay(machine)) {
    return false;
  }

  for (const browser of findChromium(machine.platform, machine.environment)) {
    const words = [
      ...(await destination(browser, paths, await newLink())),
      "--no-first-run",
      "--no-default-browser-check",
      ...sandboxArguments(machine),
    ];
    if (await starts(browser, words, paths, machine)) {
      return true;
    }
  }
  return false;
}

/**
 * Other users can read a command line, so the link goes in an owner-only page that forwards to it.
 * A profile of its own keeps the user's extensions away from the terminals.
 */
async function destination(browser: string, paths: HomePaths, link: string): Promise<string[]> {
  const isSnap = browser.startsWith("/snap/") || browser.includes("/snapd/");
  if (isSnap) {
    // A snap may not read hidden folders in the user's home.
    return [`--app=${link}`];
  }

  const folder = join(paths.root, "window");
  const page = join(folder, "open.html");
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFileAtomic(page, forwardingPage(link), { mode: 0o600, fsync: false });
  return [
    `--app=${pathToFileURL(page).href}`,
    `--user-data-dir=${join(folder, "browser")}`,
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    // Without it, Chromium on Linux lists no voice to narrate with.
    "--enable-speech-dispatcher",
  ];
}

function forwardingPage(link: string): string {
  const literal = JSON.stringify(link).replaceAll("<", "\\u003c");
  return `<!doctype html><meta charset="utf-8"><meta name="color-scheme" content="dark light">
<title>Ember</title><script>location.replace(${literal})</script>\n`;
}

/** The link itself is passed here: the system might open a forwarding page in an editor. */
export async function openDefaultBrowser(
  paths: HomePaths,
  newLink: NewLink,
  machine: Machine,
): Promise<boolean> {
  for (const [name, ...words] of openers(machine)) {
    const program = findOnPath(name, machine.environment);
    if (program && (await starts(program, [...words, await newLink()], paths, machine))) {
      return true;
    }
  }
  return false;
}

type Opener = readonly [program: string, ...words: string[]];

function openers(machine: Machine): Opener[] {
  const { platform, environment } = machine;
  // Remote editors set BROWSER to something that opens links on the user's own desktop.
  const chosen: Opener[] = environment.BROWSER ? [[environment.BROWSER]] : [];
  if (environment.WSL_DISTRO_NAME) {
    chosen.push(["wslview"], ["rundll32.exe", "url.dll,FileProtocolHandler"]);
  }
  if (!hasDisplay(machine)) {
    return chosen;
  }

  if (platform === "win32") {
    const system = join(readVariable(environment, "SYSTEMROOT") ?? "C:\\Windows", "System32");
    return [...chosen, [join(system, "rundll32.exe"), "url.dll,FileProtocolHandler"]];
  }
  return [...chosen, [platform === "darwin" ? "open" : "xdg-open"]];
}

async function starts(
  program: string,
  words: string[],
  paths: HomePaths,
  machine: Machine,
): Promise<boolean> {
  const child = startDetached(program, words, machine.environment, join(paths.logs, "browser.log"));
  await pollUntil(() => child.outcome() !== "running", machine.limits.browserStartMs);
  return child.outcome() !== "failed";
}
