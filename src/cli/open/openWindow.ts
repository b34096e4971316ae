import { join } from "node:path";
import { findPackagedApp } from "../../client/packagedApp.ts";
import { installedDistribution } from "../../client/runtime.ts";
import type { HomePaths } from "../../domain/host/homePaths.ts";
import { oneLine } from "../../domain/text/oneLine.ts";
import { reasonOf } from "../../domain/text/reasonOf.ts";
import { openAppWindow, openDefaultBrowser } from "./browserWindow.ts";
import { findElectronPackage } from "./electronPackage.ts";
import { obtainElectron, startElectron } from "./electronWindow.ts";
import { hasDisplay, type Machine, thisMachine } from "./machine.ts";
import { forgetSetback, readSetback, rememberSetback } from "./setback.ts";

export interface OpenOptions {
  readonly paths: HomePaths;
  readonly distribution: string;
  readonly newLink: () => Promise<string>;
  readonly say: (line: string) => void;
}

/** Tried in this order. `EMBER_WINDOW` names the one to start from. */
const WAYS = ["electron", "app", "browser", "link"] as const;
type Way = (typeof WAYS)[number];

/** Shows the running host's UI in the best window that this machine can give. */
export async function openWindow(options: OpenOptions, machine: Machine = thisMachine()): Promise<void> {
  const { paths, newLink, say } = options;
  const chosen = chosenWay(machine);
  const ways = WAYS.slice(WAYS.indexOf(chosen ?? "electron"));

  if (ways.includes("electron") && (await openElectron(options, machine, chosen === "electron"))) {
    return;
  }
  if (ways.includes("app") && (await openAppWindow(paths, newLink, machine))) {
    return;
  }
  if (ways.includes("browser") && (await openDefaultBrowser(paths, newLink, machine))) {
    say("Opened Ember in your browser. If it does not show, `ember url` prints a link.");
    return;
  }
  say("Ember is running. Open this single-use link in a browser:");
  say(await newLink());
}

function chosenWay(machine: Machine): Way | undefined {
  const written = machine.environment.EMBER_WINDOW?.trim().toLowerCase();
  const way = WAYS.find((candidate) => candidate === written);
  if (written && !way) {
    throw new Error(`EMBER_WINDOW is "${oneLine(written, 40)}". Set it to one of: ${WAYS.join(", ")}.`);
  }
  return way;
}

async function openElectron({ paths, say, ...options }: OpenOptions, machine: Machine, insist: boolean) {
  const distribution = await installedDistribution(options.distribution);
  const packaged = findPackagedApp(options.distribution, distribution, paths);
  if (packaged !== null && hasDisplay(machine)) {
    // There is nothing to fetch, so a failure is cheap enough to try again next time.
    try {
      await startElectron([packaged], paths, distribution, machine);
      return true;
    } catch (error) {
      say(`Ember cannot open its own window: ${reasonOf(error)}.`);
      return false;
    }
  }

  const electron = findElectronPackage(distribution);
  const known = insist ? null : await readSetback(paths);

  if (!electron || !hasDisplay(machine)) {
    // These cost nothing to find out, and may differ next time, so they never stop a later try.
    const reason = electron || packaged ? "there is no display" : "Electron is not installed";
    if (!known) {
      say(`Ember cannot open its own window: ${reason}.`);
      await rememberSetback(paths, { electron: null, reason });
    }
    return false;
  }
  if (known?.electron === electron.version) {
    return false;
  }

  try {
    const binary = await obtainElectron(electron, paths, machine, say);
    await startElectron([binary, join(distribution, "desktop")], paths, distribution, machine);
    await forgetSetback(paths);
    return true;
  } catch (error) {
    const reason = reasonOf(error);
    say(`Ember cannot open its own window: ${reason}.`);
    say("It will use a browser from now on. To try again, run `ember` once with EMBER_WINDOW=electron.");
    await rememberSetback(paths, { electron: electron.version, reason });
    return false;
  }
}
