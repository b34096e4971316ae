import { execFile } from "node:child_process";
import { appendFileSync, closeSync, constants, mkdirSync, openSync, readFileSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import which from "which";
import { jsonLines, reply } from "../../../test/support/claudeRecords.ts";

/** It draws nothing itself, and leaves its terminal's name and its variables for the benchmark to act with. */
export function standInScript(folder: string): string {
  return `#!/bin/sh
[ -t 0 ] || exit 1
stty raw -echo
{ '${which.sync("tty")}'; env; } > '${folder}'/"$EMBER_SESSION"
printf '${StandIn.READY}\\r'
cat > /dev/null
`;
}

/** An agent's place in a session. The benchmark prints and calls hooks for it, so twenty cost no twenty Nodes. */
export class StandIn {
  static readonly READY = "seated";

  readonly session: string;
  readonly environment: Readonly<Record<string, string>>;
  readonly hookLauncher: string;
  readonly #terminal: number;
  readonly #transcript: string;

  constructor(session: string, seatFile: string, emberHome: string) {
    const [terminal = "", ...variables] = readFileSync(seatFile, "utf8").trimEnd().split("\n");
    this.session = session;
    this.environment = Object.fromEntries(variables.map((line) => line.split(/=(.*)/, 2)));
    this.hookLauncher = join(emberHome, "attach", "client");
    this.#terminal = openSync(terminal, constants.O_WRONLY | constants.O_NOCTTY);
    this.#transcript = join(emberHome, "..", ".claude", "projects", "project", `${session}.jsonl`);
  }

  print(text: string): void {
    writeSync(this.#terminal, text);
  }

  /** Reports as Claude Code does, through the launcher that its hooks name. */
  hook(event: string, fields: object = {}): Promise<void> {
    const payload = { session_id: this.session, transcript_path: this.#transcript, ...fields };
    return new Promise((resolve, reject) => {
      execFile(this.hookLauncher, ["hook", event], { env: this.environment }, (error) =>
        error ? reject(error) : resolve(),
      ).stdin?.end(JSON.stringify(payload));
    });
  }

  /** Adds a reply to its transcript, which Ember follows once a hook has named it. */
  writeReply(): void {
    mkdirSync(dirname(this.#transcript), { recursive: true });
    appendFileSync(this.#transcript, jsonLines([reply(crypto.randomUUID(), 1000)]));
  }

  close(): void {
    closeSync(this.#terminal);
  }
}
