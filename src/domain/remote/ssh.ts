/** How the system's `ssh` is run, and what its failures mean. */
import { oneLine } from "../text/oneLine.ts";
import type { LinkState, SshPrompt } from "./machine.ts";

/** Lets `ember remote askpass` put a question, for as long as the ssh that it was given to runs. */
export const ASKPASS_VARIABLE = "EMBER_BRIDGE_ASKPASS";
export const ASKPASS_LAUNCHER = "ember-askpass";

export const MISSING_MARK = "ember-link-missing";

/**
 * Who is reached, by which way and with which keys is the user's config alone. These keep it from lending
 * the other machine anything of this one's, and from putting a terminal or a command in the link's place.
 */
// biome-ignore format: one option a line
const OPTIONS = [
  "-T",
  "-a", "-x", "-k",
  "-o", "ClearAllForwardings=yes",
  "-o", "RemoteCommand=none",
  // A shared connection is used if there is one. As its master, this ssh would take the user's own down with it.
  "-o", "ControlMaster=no",
];

/**
 * The user's shell there reads this line, and may be fish or csh. So a script has no single quote, backslash,
 * exclamation mark or line break, and nothing that a user or a machine gave is ever part of one.
 */
function inSh(steps: ReadonlyArray<string>): string {
  return `sh -c 'home="\${EMBER_HOME:-$HOME/.ember}"; ${steps.join("; ")}'`;
}

/** The launcher in Ember's home comes first: it is the running host's own build, and needs no `PATH`. */
const LINK_SCRIPT = inSh([
  "echo",
  'for ember in "$home/bin/ember" "$(command -v ember)"; do [ -x "$ember" ] && "$ember" remote serve && exit 0; done',
  `echo ${MISSING_MARK}`,
]);

/** Runs before the link, so that an offer to install knows what to send. */
export const SYSTEM_SCRIPT = `sh -c 'echo; echo "ember-link-system $(uname -sm) $(node --version 2>/dev/null)"'`;

export const CONNECT_SCRIPT = `${SYSTEM_SCRIPT}; ${LINK_SCRIPT}`;

export const NEEDS_NPM_MARK = "ember-needs-npm";

/**
 * Unpacks a build from standard input beside the last one, and swaps them only once it is known to run. What
 * was built for this machine's system and does not run there is fetched by npm, as `package.json` pins it.
 */
export function installScript(restart: boolean): string {
  const works = `"$node" -e "require(process.argv[1]); process.exit(parseInt(process.versions.node) < 24 ? 1 : 0)" node-pty 2>/dev/null`;
  const findNode = `node=; for node in "$PWD/node" "$(command -v node)" "$PWD/node_modules/.bin/node"; do ${works} && break; node=; done`;
  const fetch = [
    `command -v npm >/dev/null || { echo ${NEEDS_NPM_MARK}; exit 1; }`,
    "rm -rf node node_modules",
    "npm install --no-audit --no-fund --loglevel=error >&2",
    findNode,
  ].join("; ");
  return inSh([
    "set -e",
    "umask 077",
    'rm -rf "$home/installing"',
    'mkdir -p "$home/installing"',
    'cd "$home/installing"',
    "tar -xzof -",
    findNode,
    `if [ -z "$node" ]; then ${fetch}; fi`,
    '[ -n "$node" ] || { echo "Node or node-pty does not run on this system." >&2; exit 1; }',
    `case "$node" in "$PWD"/*) node="$home/installed\${node#"$PWD"}";; esac`,
    "cd",
    'rm -rf "$home/installed"',
    'mv "$home/installing" "$home/installed"',
    "umask 022",
    `"$node" "$home/installed/cli.js" host ${restart ? "restart" : "start"}`,
  ]);
}

export function sshArguments(target: string, script: string, mayAsk: boolean): ReadonlyArray<string> {
  return [...OPTIONS, ...(mayAsk ? [] : ["-o", "BatchMode=yes"]), "--", target, script];
}

/** In Node's own words. */
export interface RemoteSystem {
  readonly platform: string;
  readonly arch: string;
  /** Of the Node on its `PATH`, or 0. */
  readonly nodeMajor: number;
}

const ARCHITECTURES: Readonly<Record<string, string>> = { x86_64: "x64", amd64: "x64", aarch64: "arm64" };

export function readSystem(line: string): RemoteSystem | undefined {
  const [, kernel, arch = "", node = "0"] = /^ember-link-system (\w+) (\w+)(?: v(\d+))?/.exec(line) ?? [];
  return kernel === undefined
    ? undefined
    : { platform: kernel.toLowerCase(), arch: ARCHITECTURES[arch] ?? arch, nodeMajor: Number(node) };
}

/** `hint` is `SSH_ASKPASS_PROMPT`. ssh sets none for a host's key, and then wants the word itself. */
export function promptKind(text: string, hint: string | undefined): SshPrompt["kind"] {
  return hint === "confirm" || /\(yes\/no[^)]*\)\?\s*$|^Please type 'yes'/.test(text) ? "confirm" : "secret";
}

export interface Setback {
  readonly state: LinkState;
  readonly reason: string;
}

/** What ssh said last, as a sentence. */
export function lastWords(stderr: string): string {
  const lines = stderr.split("\n").filter((line) => line.trim() !== "");
  const said = oneLine(lines.slice(-2).join(" "), 300).replace(/\.$/, "");
  return said === "" ? "" : `${said}.`;
}

/** Why ssh ended before Ember answered. `wasAttended` is whether it could have asked a person. */
export function explainSshFailure(
  name: string,
  target: string,
  stderr: string,
  wasAttended: boolean,
): Setback {
  const signIn = (reason: string): Setback => ({ state: "signIn", reason });
  const connect = `\`ember remote connect ${name}\``;

  if (/REMOTE HOST IDENTIFICATION HAS CHANGED|REVOKED HOST KEY/.test(stderr)) {
    return signIn(
      `The host key of ${name} has changed, so ssh refuses it. Run \`ssh ${target}\` and read its warning.`,
    );
  }
  if (/Host key verification failed/.test(stderr)) {
    return signIn(
      wasAttended
        ? `The host key of ${name} was not accepted. Run ${connect} to be asked again, or \`ssh ${target}\`.`
        : `ssh does not know the host key of ${name}. Run ${connect} to check it.`,
    );
  }
  if (/Permission denied \(|Too many authentication failures/.test(stderr)) {
    return signIn(
      wasAttended
        ? `${name} did not let you in. Check that \`ssh ${target}\` works, then run ${connect}.`
        : `ssh could not sign in to ${name} unaided. Run ${connect} to give a passphrase, or add the key to ssh-agent.`,
    );
  }
  const said = lastWords(stderr) || "The connection was closed.";
  return { state: "offline", reason: `${said} Ember keeps trying.` };
}
