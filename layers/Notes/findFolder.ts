import { readFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join, resolve } from "node:path";
import type { Environment } from "../../src/domain/host/localProtocol.ts";
import { NOTES_VARIABLE } from "../../src/domain/notes/folder.ts";
import { expandHome } from "../../src/domain/text/expandHome.ts";

const FOLDER_NAME = "Ember Notes";
const LOOKUP_MILLISECONDS = 10_000;
const SHELL_FOLDERS_KEY = "HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Explorer\\Shell Folders";
const ASK_POWERSHELL =
  "[Console]::OutputEncoding = [Text.Encoding]::UTF8; [Environment]::GetFolderPath('MyDocuments')";

/** Not through `node:fs/promises`, which every start of the CLI would then have to load. */
function textOrNothing(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}

/** Desktops on Linux translate the folder's name, and record it in `user-dirs.dirs`. */
function xdgDocuments(environment: Environment, userHome: string): string | undefined {
  const file = join(environment.XDG_CONFIG_HOME || join(userHome, ".config"), "user-dirs.dirs");
  const text = textOrNothing(file);
  const [, home, path] = [...text.matchAll(/^[ \t]*XDG_DOCUMENTS_DIR="(\$HOME)?(\/.*)"/gm)].at(-1) ?? [];
  // The home folder itself is how that file says "none".
  if (path === undefined || path === "/") {
    return undefined;
  }
  return join(home ? userHome : "/", path.replace(/\\(.)/g, "$1"));
}

/** OneDrive and company policies move the folder, and only the system knows where to. */
async function windowsDocuments(environment: Environment, userHome: string): Promise<string | undefined> {
  if (resolve(userHome).toLowerCase() !== userInfo().homedir.toLowerCase()) {
    return undefined;
  }

  const { execFile } = await import("node:child_process");
  const system = join(environment.SystemRoot ?? "C:\\Windows", "System32");
  const printedBy = (program: string, words: ReadonlyArray<string>) =>
    new Promise<string>((done) => {
      const options = { timeout: LOOKUP_MILLISECONDS, windowsHide: true };
      execFile(join(system, program), words, options, (error, output) => done(error ? "" : output.trim()));
    });

  // reg.exe starts far sooner, but garbles all that is not ASCII.
  const listed = await printedBy("reg.exe", ["query", SHELL_FOLDERS_KEY, "/v", "Personal"]);
  const plain = /REG_SZ\s+([ ->@-~]+)$/.exec(listed)?.[1];
  const powerShell = "WindowsPowerShell\\v1.0\\powershell.exe";
  return plain ?? ((await printedBy(powerShell, ["-NoProfile", "-Command", ASK_POWERSHELL])) || undefined);
}

export async function findFolder(environment: Environment, userHome: string): Promise<string> {
  const chosen = environment[NOTES_VARIABLE];
  if (chosen) {
    return resolve(expandHome(chosen, userHome));
  }

  const lookUp = process.platform === "win32" ? windowsDocuments : xdgDocuments;
  const documents = process.platform === "darwin" ? undefined : await lookUp(environment, userHome);
  return join(documents ?? join(userHome, "Documents"), FOLDER_NAME);
}
