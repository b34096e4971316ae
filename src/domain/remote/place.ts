/** A folder on another machine is written as scp writes it: `build:~/src/shop`. */
import { oneLine } from "../text/oneLine.ts";
import { abbreviateHome } from "../window/cardText.ts";
import { foldedName } from "./machine.ts";

const PATH_CHARACTERS = 4096;

export interface RemotePlace {
  readonly machine: string;
  /** Left out, it is the home folder there. */
  readonly dir?: string;
}

/** It starts with the machine's name and never climbs, so no code can take it for a folder of this machine's. */
export function remoteFolder(machine: string, folder: string, userHome: string): string {
  const path = abbreviateHome(oneLine(folder, PATH_CHARACTERS), userHome);
  return `${machine}:${path.replace(/(?<=^|[\\/])\.\.(?=[\\/. ]|$)/g, "_")}`;
}

/** Undefined for this machine. A shell has turned `~` into this machine's home, which is undone. */
export function placeOf(
  { on, dir = "" }: { readonly on?: string | undefined; readonly dir?: string | undefined },
  machines: ReadonlyArray<string>,
  userHome: string,
): RemotePlace | undefined {
  const prefix = machines.find((name) => dir.toLowerCase().startsWith(`${name}:`));
  const machine = foldedName(on ?? "") || prefix;
  if (machine === undefined) {
    return undefined;
  }
  const folder = prefix === machine ? dir.slice(machine.length + 1) : abbreviateHome(dir, userHome);
  return folder.trim() === "" ? { machine } : { machine, dir: folder };
}

/** The machine that a folder seems to be on, whether or not there is one of that name. */
export function seemingMachine(dir = ""): string | undefined {
  return /^([\w.-]{2,}):/.exec(dir)?.[1]?.toLowerCase();
}

/** Where an agent's call would start a session. Undefined for this machine. */
export function machineNamed(on: string | undefined, dir: string | undefined): string | undefined {
  return foldedName(on ?? "") || seemingMachine(dir);
}

/** The end of an approval's line, for a session that may start elsewhere. */
export function onMachine(on: string | undefined, dir: string | undefined): string {
  const machine = machineNamed(on, dir);
  return machine ? ` on ${oneLine(machine, 40)}` : "";
}
