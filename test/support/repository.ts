import { execFileSync } from "node:child_process";
import { devNull } from "node:os";
import { writeFiles } from "./folderWith.ts";

/** Real git, with none of the machine's config. */
export function git(folder: string, ...words: string[]): string {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  return execFileSync("git", [...identity, ...words], {
    cwd: folder,
    env,
    encoding: "utf8",
    stdio: "pipe",
  }).trim();
}

/** A repository with one commit that holds these files. */
export function makeRepository(folder: string, files: Record<string, string> = {}, branch = "main"): string {
  writeFiles(folder, { "README.md": "hello\n", ...files });
  git(folder, "init", "--initial-branch", branch);
  git(folder, "add", ".");
  git(folder, "commit", "--message", "Start");
  return folder;
}
