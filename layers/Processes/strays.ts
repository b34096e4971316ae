/** What a session left running when its host was killed. Only Linux shows the marks that find it. */

import { createHash, randomUUID } from "node:crypto";
import { endTree } from "./endTree.ts";
import { listProcesses } from "./procfs.ts";

/** No process has this pid, so such a tree is known by its mark alone. */
const NO_PID = -1;

export class Strays {
  readonly #home: string;
  readonly #host = randomUUID();
  /** An earlier host makes no new marks, so one look is enough. */
  #marks: Promise<ReadonlyArray<string>> | undefined;

  constructor(emberHome: string) {
    // A copy of a home has the same session ids.
    this.#home = createHash("sha256").update(emberHome).digest("hex").slice(0, 16);
  }

  /** The start of a mark by which a later host finds this session's tree. */
  markPrefix(session: string): string {
    return `${this.#home}.${session}.${this.#host}.`;
  }

  async end(session: string): Promise<void> {
    if (process.platform !== "linux") {
      return;
    }
    this.#marks ??= listProcesses("any").then((rows) => [...new Set(rows.flatMap((row) => row.mark ?? []))]);

    const earlier = (await this.#marks).filter(
      (mark) => mark.startsWith(`${this.#home}.${session}.`) && !mark.startsWith(this.markPrefix(session)),
    );
    await Promise.all(earlier.map((mark) => endTree({ pid: NO_PID, mark, exited: true }, "any")));
  }
}
