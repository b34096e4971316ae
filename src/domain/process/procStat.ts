/** One line of Linux's `/proc/<pid>/stat`. */
export interface ProcStat {
  readonly pid: number;
  /** The short one that the system knows it by. */
  readonly name: string;
  /** It has ended, and has not been reaped. */
  readonly isZombie: boolean;
  readonly parent: number;
  readonly group: number;
  /** The pid of its session's leader. */
  readonly session: number;
  /** The group that holds its terminal. */
  readonly foregroundGroup: number;
  /** Its own, and those of the children that it has reaped. */
  readonly cpuTicks: number;
  /** Ticks since the boot. With the pid, it names this process and no later one. */
  readonly startedAt: number;
  readonly residentPages: number;
}

export function parseStat(text: string): ProcStat {
  // The name may hold spaces and brackets of its own.
  const nameEnd = text.lastIndexOf(")");
  const fields = text.slice(nameEnd + 2).split(" ");
  const at = (index: number) => Number(fields[index] ?? 0);
  return {
    pid: Number.parseInt(text, 10),
    name: text.slice(text.indexOf("(") + 1, nameEnd),
    isZombie: fields[0] === "Z",
    parent: at(1),
    group: at(2),
    session: at(3),
    foregroundGroup: at(5),
    cpuTicks: at(11) + at(12) + at(13) + at(14),
    startedAt: at(19),
    residentPages: at(21),
  };
}
