import type { TerminalSignal } from "./signals.ts";

const SHELL_MARKS = { A: "prompt", B: "input", C: "output", D: "finished" } as const;

/** OSC 7: `file://host/path`. A folder on another machine, as under ssh, is not this pane's folder. */
export function parseFolderReport(payload: string, hostname: string): TerminalSignal | undefined {
  const [, host = "", encodedPath] = /^(?:file|kitty-shell-cwd):\/\/([^/]*)(\/.*)$/.exec(payload) ?? [];
  const isLocal = ["", "localhost", firstLabel(hostname)].includes(firstLabel(host));
  if (encodedPath === undefined || !isLocal) {
    return undefined;
  }

  const path = decodeLeniently(encodedPath);
  const isWindowsPath = /^\/[a-z]:/i.test(path);
  return { kind: "folder", path: isWindowsPath ? path.slice(1).replaceAll("/", "\\") : path };
}

function firstLabel(hostname: string): string {
  return hostname.toLowerCase().split(".")[0] ?? "";
}

function decodeLeniently(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** OSC 9 is a notification, unless it starts with one of ConEmu's numbers. */
export function parseOsc9(payload: string): TerminalSignal | undefined {
  const [, number, rest = ""] = /^(\d{1,2})(?:;(.*))?$/s.exec(payload) ?? [];
  switch (number) {
    case undefined:
      return { kind: "notification", text: payload };
    case "4":
      return { kind: "progress", active: /^[13]/.test(rest) };
    case "9":
      return { kind: "folder", path: rest.replace(/^"(.*)"$/, "$1") };
    default:
      return undefined;
  }
}

/** OSC 777: `notify;title;body`. */
export function parseOsc777(payload: string): TerminalSignal | undefined {
  const [action, title = "", ...body] = payload.split(";");
  return action === "notify" ? { kind: "notification", text: body.join(";") || title } : undefined;
}

/** OSC 133: a letter, and after `D` the command's exit code. */
export function parseShellMark(payload: string, line: number): TerminalSignal | undefined {
  const [letter = "", code = ""] = payload.split(";");
  if (!Object.hasOwn(SHELL_MARKS, letter)) {
    return undefined;
  }

  const mark = SHELL_MARKS[letter as keyof typeof SHELL_MARKS];
  const exitCode = mark === "finished" && /^-?\d{1,10}$/.test(code) ? Number(code) : null;
  return { kind: "shellMark", mark, line, exitCode };
}
