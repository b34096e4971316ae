import { mkdirSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import which from "which";

// biome-ignore format: a word list
const PROGRAMS = [
  "awk", "base64", "basename", "bash", "cat", "chmod", "clear", "cp", "cut", "date", "dirname", "env", "find",
  "fish", "git", "grep", "head", "htop", "id", "kill", "less", "ln", "ls", "make", "mkdir", "mktemp", "mv",
  "nohup", "od", "printenv", "printf", "ps", "pwsh", "readlink", "rm", "sed", "seq", "setsid", "sh", "sleep",
  "sort", "stty", "tail", "tee", "touch", "tput", "tr", "uname", "vim", "wc", "which", "yes", "zsh",
];

/**
 * Makes a `PATH` that holds the ordinary programs that tests use and nothing else, so that no test
 * can come upon an agent CLI that is installed on the machine.
 */
export function linkSystemPrograms(folder: string): string {
  mkdirSync(folder, { recursive: true });
  if (process.platform === "win32") {
    const system = join(process.env.SystemRoot ?? "C:\\Windows", "System32");
    return [system, join(system, "WindowsPowerShell", "v1.0"), dirname(process.execPath)].join(delimiter);
  }

  symlinkSync(process.execPath, join(folder, "node"));
  for (const program of PROGRAMS) {
    const found = which.sync(program, { nothrow: true });
    if (found) {
      symlinkSync(found, join(folder, program));
    }
  }
  return folder;
}

export function isInstalled(program: string): boolean {
  return which.sync(program, { nothrow: true }) !== null;
}
