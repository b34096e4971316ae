import { DISK_IS_FULL, DISK_IS_READ_ONLY, QUOTA_IS_USED } from "../text/diskAdvice.ts";
import { oneLine } from "../text/oneLine.ts";

const CHECK_NETWORK = "Check the network.";

const NEXT_STEPS: ReadonlyArray<readonly [RegExp, string]> = [
  [
    /could not read (?:Username|Password)|terminal prompts disabled|Authentication failed/i,
    "It needs a password, which Ember cannot ask for. Set up a credential helper, as `gh auth setup-git` does.",
  ],
  [
    /Permission denied \(|passphrase|ssh_askpass/i,
    "If your key has a passphrase, Ember cannot ask for it. Add the key with `ssh-add`.",
  ],
  [/Host key verification failed/i, "Connect to that host once in a terminal, to accept its key."],
  [/failed to sign/i, "Signing may need a passphrase. Unlock your key by committing once in a terminal."],
  [
    /tell me who you are|empty ident|auto-detect email/i,
    "Set `user.name` and `user.email` with `git config`.",
  ],
  [/No space left on device|Out of diskspace/i, DISK_IS_FULL],
  [/Disk quota exceeded/i, QUOTA_IS_USED],
  [/Read-only file system/i, DISK_IS_READ_ONLY],
  [
    /Could not resolve host|unable to access|Connection (?:refused|timed out)|Network is unreachable/i,
    CHECK_NETWORK,
  ],
];

/** What git printed as it failed, as one line with a next step. */
export function explainGitFailure(printed: string): string {
  const lock = /Unable to create '(.{0,1024}\.lock)': File exists/i.exec(printed)?.[1];
  if (lock !== undefined) {
    return `Another git holds ${oneLine(lock, 240)}. Try again when it is done, or delete that file if no git is running.`;
  }

  const lines = printed.split(/[\r\n]+/).filter((line) => line.trim() !== "" && !line.startsWith("hint:"));
  const firstError = lines.findIndex((line) => /^(?:fatal|error):|denied|failed/i.test(line));
  const cause = oneLine(lines.slice(Math.max(firstError, 0)).slice(0, 2).join(" "), 240)
    .replace(/\b(?:fatal|error): |[.:]$/g, "")
    // A remote's address may hold a token.
    .replace(/(?<=:\/\/)[^/@\s]+@/g, "");
  const next = NEXT_STEPS.find(([pattern]) => pattern.test(printed))?.[1];
  return `Git says: ${cause || "nothing"}. ${next ?? "Run it in a terminal there to see more."}`;
}

/** Of a line from `explainGitFailure`. */
export function blamesNetwork(explained: string): boolean {
  return explained.endsWith(CHECK_NETWORK);
}
