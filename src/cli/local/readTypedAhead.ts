import { readFileSync } from "node:fs";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { withLineFeeds } from "../../domain/notes/lineEnds.ts";
import { parseStat } from "../../domain/process/procStat.ts";
import { printable } from "../../domain/text/printable.ts";

/** For the last keys, which come by another socket than the news that the session is covered. */
const LAST_KEYS_MILLISECONDS = 25;
const ERASE_LINE = "\r\x1b[K";

/** A job in the background is stopped if it touches the terminal, and what is typed is not its to take. */
async function isInForeground(): Promise<boolean> {
  if (process.platform === "win32") {
    return true;
  }
  if (process.platform === "linux") {
    const { group, foregroundGroup } = parseStat(readFileSync("/proc/self/stat", "latin1"));
    return group === foregroundGroup;
  }
  const { execFileSync } = await import("node:child_process");
  return execFileSync("/bin/ps", ["-o", "stat=", "-p", String(process.pid)]).includes("+");
}

/** What was typed while this command ran. Left in the terminal, the shell would run it, unseen. */
export async function readTypedAhead(): Promise<string> {
  if (!(await isInForeground().catch(() => false))) {
    return "";
  }

  const { stdin } = process;
  let typed = "";
  // Only in raw mode does a terminal give up a line that is not finished.
  stdin.setRawMode(true);
  stdin.setEncoding("utf8").on("data", (keys) => {
    typed += keys;
  });
  await sleep(LAST_KEYS_MILLISECONDS);
  // A busy machine may let the timer run out before any read.
  await nextTurn();
  stdin.pause().setRawMode(false);

  // The terminal has echoed it, and the next prompt would start after that.
  if (typed !== "") {
    process.stdout.write(ERASE_LINE);
  }

  return printable(withLineFeeds(stripVTControlCharacters(typed)));
}
