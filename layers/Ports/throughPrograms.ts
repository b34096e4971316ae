/** Systems without `/proc`, which are asked through their own programs. */
import * as Effect from "effect/Effect";
import type { AskSystem } from "../../services/Processes.ts";
import { type Listener, parseLsof, parseNetstat } from "../../src/domain/port/socketTables.ts";
import type { ListeningProcess, PortSystem } from "./system.ts";

function eachOwner(
  describe: (pid: number) => Effect.Effect<ListeningProcess | undefined>,
): PortSystem["processesOf"] {
  return (listeners: ReadonlyArray<Listener>) =>
    Effect.forEach(new Set(listeners.map(({ owner }) => owner)), describe).pipe(
      Effect.map((processes) => processes.filter((found) => found !== undefined)),
    );
}

/** macOS and the BSDs. */
export function throughLsof(askSystem: AskSystem): PortSystem {
  return {
    listeners: Effect.map(askSystem("lsof", ["-nP", "-iTCP", "-sTCP:LISTEN", "-Fpn"]), parseLsof),
    processesOf: eachOwner(
      Effect.fnUntraced(function* (pid) {
        const row = yield* askSystem("ps", ["-ww", "-o", "ppid=,lstart=,command=", "-p", String(pid)]);
        const [, parent, started, commandLine = ""] = /^\s*(\d+)\s+(.+?:\d\d \d{4})\s+(.*)/.exec(row) ?? [];
        const folder = yield* askSystem("lsof", ["-a", "-p", String(pid), "-d", "cwd", "-Fn"]);
        const cwd = /^n(\/.*)$/m.exec(folder)?.[1] ?? null;
        const program = commandLine.split(" ")[0] ?? "";
        return started === undefined
          ? undefined
          : { pid, parent: Number(parent), started, program, commandLine, cwd };
      }),
    ),
  };
}

export function throughNetstat(askSystem: AskSystem): PortSystem {
  return {
    listeners: Effect.map(askSystem("netstat", ["-ano"]), parseNetstat),
    processesOf: eachOwner(
      Effect.fnUntraced(function* (pid) {
        const fields = "$_.ParentProcessId; $_.CreationDate.Ticks; $_.Name; $_.CommandLine";
        const script = `Get-CimInstance Win32_Process -Filter 'ProcessId=${pid}' | ForEach-Object { ${fields} }`;
        const output = yield* askSystem("powershell", ["-NoProfile", "-NonInteractive", "-Command", script]);
        const [parent, started, program = "", commandLine = ""] = output.split(/\r?\n/);
        return started
          ? { pid, parent: Number(parent), started, program, commandLine, cwd: null }
          : undefined;
      }),
    ),
  };
}
