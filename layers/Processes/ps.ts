/** The view of processes on macOS and the BSDs. */

import { execFile } from "node:child_process";
import type { Inspection } from "../../services/Processes.ts";
import { PS_COLUMNS, type PsRow, parsePs } from "../../src/domain/process/psOutput.ts";

/** Empty if the program is missing or prints nothing. */
export function outputOf(file: string, args: ReadonlyArray<string>, env = process.env): Promise<string> {
  const options = { env, timeout: 5000, maxBuffer: 2 ** 26, windowsHide: true };
  return new Promise((resolve) => execFile(file, args, options, (_error, stdout) => resolve(stdout)));
}

let listing: Promise<ReadonlyArray<PsRow>> | null = null;

/** Callers that ask at the same time share one run of `ps`. */
export function listProcesses(): Promise<ReadonlyArray<PsRow>> {
  listing ??= outputOf("/bin/ps", ["-axww", "-o", PS_COLUMNS]).then((output) => {
    listing = null;
    return parsePs(output);
  });
  return listing;
}

export async function inspectProcess(pid: number): Promise<Inspection | undefined> {
  const [rows, openFolder] = await Promise.all([
    listProcesses(),
    outputOf("/usr/sbin/lsof", ["-a", "-p", String(pid), "-d", "cwd", "-Fn"]),
  ]);
  const first = rows.find((row) => row.pid === pid);
  if (!first) {
    return undefined;
  }

  const group = first.foregroundGroup;
  const members = group > 0 && group !== first.group ? rows.filter((row) => row.group === group) : [];
  const job = members.find((row) => row.pid === group) ?? members[0];
  return {
    foreground: job ? { pid: job.pid, argv: job.commandLine.split(" ") } : null,
    cwd: /^n(\/.*)$/m.exec(openFolder)?.[1] ?? null,
  };
}

export async function openFiles(pid: number): Promise<ReadonlyArray<string>> {
  const children = (await listProcesses()).filter((row) => row.parent === pid).map((row) => row.pid);
  const listed = await outputOf("/usr/sbin/lsof", ["-nP", "-p", [pid, ...children].join(","), "-Fn"]);
  return listed.match(/(?<=^n)\/.*$/gm) ?? [];
}
