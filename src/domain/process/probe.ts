import { codeOf } from "../text/reasonOf.ts";

/**
 * Whether a process has this pid, and whose it is. One that has ended counts until it is reaped.
 * It asks the system, unlike its neighbours: this is the one folder that layers and clients both import.
 */
export function probeProcess(pid: number): "own" | "foreign" | "gone" {
  try {
    process.kill(pid, 0);
    return "own";
  } catch (error) {
    return codeOf(error) === "EPERM" ? "foreign" : "gone";
  }
}
