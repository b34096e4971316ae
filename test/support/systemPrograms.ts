import { hash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import which from "which";
import { projectRoot } from "../../scripts/build/paths.ts";

// biome-ignore format: a word list
const PROGRAMS = [
  "awk", "base64", "basename", "bash", "cat", "chmod", "clear", "cp", "cut", "date", "dirname", "env", "find",
  "fish", "git", "grep", "head", "htop", "id", "kill", "less", "ln", "ls", "make", "mkdir", "mktemp", "mv",
  "nohup", "od", "printenv", "printf", "ps", "pwsh", "readlink", "rm", "sed", "seq", "setsid", "sh", "sleep",
  "sort", "stty", "tail", "tee", "touch", "tput", "tr", "uname", "vim", "wc", "which", "yes", "zsh",
];

let links: string | undefined;

/** One folder for every test, named after what it holds, so that a program installed later gets a new one. */
function folderOfLinks(): string {
  const found = PROGRAMS.flatMap((name) => {
    const file = which.sync(name, { nothrow: true });
    return file ? [[name, file] as const] : [];
  });
  const programs = [["node", process.execPath] as const, ...found];
  const cache = join(projectRoot, "node_modules", ".cache", "test-programs");
  const folder = join(cache, hash("sha1", JSON.stringify(programs)));
  if (existsSync(folder)) {
    return folder;
  }

  mkdirSync(cache, { recursive: true });
  const staged = mkdtempSync(`${folder}-`);
  for (const [name, file] of programs) {
    symlinkSync(file, join(staged, name));
  }
  try {
    renameSync(staged, folder);
  } catch (error) {
    rmSync(staged, { recursive: true });
    // Unless another worker was quicker.
    if (!existsSync(folder)) {
      throw error;
    }
  }
  return folder;
}

/**
 * Makes a `PATH` that holds the ordinary programs that tests use and nothing else, so that no test
 * can come upon an agent CLI that is installed on the machine. Tests share what is in it, so put
 * nothing there.
 */
export function linkSystemPrograms(folder: string): string {
  mkdirSync(dirname(folder), { recursive: true });
  if (process.platform === "win32") {
    const system = join(process.env.SystemRoot ?? "C:\\Windows", "System32");
    return [system, join(system, "WindowsPowerShell", "v1.0"), dirname(process.execPath)].join(delimiter);
  }

  links ??= folderOfLinks();
  symlinkSync(links, folder);
  return folder;
}

export function isInstalled(program: string): boolean {
  return which.sync(program, { nothrow: true }) !== null;
}
