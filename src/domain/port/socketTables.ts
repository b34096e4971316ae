/** Listening sockets, as each system lists them. */

export interface Listener {
  readonly port: number;
  /** The socket's inode on Linux, and the pid elsewhere. */
  readonly owner: number;
}

const PROC_LISTEN = "0A";

/** Linux's `/proc/net/tcp` and `tcp6`. */
export function parseProcNet(table: string): Listener[] {
  return table.split("\n").flatMap((line) => {
    const fields = line.trim().split(/\s+/);
    const port = Number.parseInt(fields[1]?.split(":")[1] ?? "", 16);
    return fields[3] === PROC_LISTEN ? [{ port, owner: Number(fields[9]) }] : [];
  });
}

/** `lsof -Fpn`: a `p` line for each process, then an `n` line for each of its sockets. */
export function parseLsof(output: string): Listener[] {
  return output.split(/^p/m).flatMap((section) => {
    const owner = Number.parseInt(section, 10);
    return [...section.matchAll(/^n.*:(\d+)$/gm)].map((match) => ({ port: Number(match[1]), owner }));
  });
}

/** Windows' `netstat -ano`. The state is in the user's language, so a listener is told by having no peer. */
export function parseNetstat(output: string): Listener[] {
  const rows = output.matchAll(/^[ \t]*TCP\s+\S+:(\d+)\s+\S+:0\s.*\s(\d+)\s*$/gm);
  return [...rows].map((match) => ({ port: Number(match[1]), owner: Number(match[2]) }));
}
