/** The process table as `ps` prints it, for systems without `/proc`. */

import type { ProcessRow } from "./tree.ts";

export const PS_COLUMNS = "pid=,ppid=,pgid=,tpgid=,stat=,tty=,command=";

export interface PsRow extends ProcessRow {
  readonly foregroundGroup: number;
}

const LINE = /^\s*(\d+)\s+(\d+)\s+(\d+)\s+(-?\d+)\s+(\S+)\s+(\S+)\s+(.*)$/;

/** A program that renames itself may end its name with a colon, as in `sshd: me@pts/0`. */
function programName(commandLine: string): string {
  const [path = ""] = commandLine.split(/\s/, 1);
  return path.slice(path.lastIndexOf("/") + 1).replace(/(?<=.):$/, "");
}

/** macOS prints no session id, so a process belongs to the leader that has the same terminal. */
export function parsePs(output: string): ReadonlyArray<PsRow> {
  const lines = output.split("\n").flatMap((line) => {
    const [, pid, parent, group, foreground, state = "Z", terminal = "", commandLine = ""] =
      LINE.exec(line) ?? [];
    return state.startsWith("Z") ? [] : [{ pid, parent, group, foreground, state, terminal, commandLine }];
  });
  const leaders = new Map(
    lines
      .filter((line) => line.state.includes("s") && !line.terminal.startsWith("?"))
      .map((line) => [line.terminal, line.pid]),
  );

  return lines.map((line) => ({
    pid: Number(line.pid),
    parent: Number(line.parent),
    group: Number(line.group),
    session: Number(leaders.get(line.terminal) ?? line.group),
    foregroundGroup: Number(line.foreground),
    name: programName(line.commandLine),
    commandLine: line.commandLine,
    mark: null,
  }));
}
