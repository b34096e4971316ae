/** `.ember/state.json`, and the lock that its writers share. */

import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import * as Result from "effect/Result";
import lockfile from "proper-lockfile";
import { limits } from "../../src/domain/limits.ts";
import { decodeState } from "../../src/domain/loop/decode.ts";
import { loopPaths } from "../../src/domain/loop/paths.ts";
import { emptyState, type LoopState } from "../../src/domain/loop/state.ts";
import { diskAdvice } from "../../src/domain/text/diskAdvice.ts";
import { codeOf } from "../../src/domain/text/reasonOf.ts";
import { asJson, readText, refusal, writeWhole } from "./disk.ts";

const IGNORED =
  "# The loop's progress is this checkout's own. Commit config.json.\nstate.json*\nprogress.txt*\n";

/** It waits about fifteen seconds, which outlasts the lock of a process that was killed. */
const LOCK_OPTIONS: lockfile.LockOptions = {
  realpath: false,
  stale: 3000,
  retries: { retries: 150, minTimeout: 10, maxTimeout: 100, randomize: true },
  // The default throws from a timer. A lock is lost only by a process that slept in mid-write.
  onCompromised: () => undefined,
};

export async function makeFolder(root: string): Promise<void> {
  try {
    await mkdir(join(root, loopPaths.folder), { recursive: true });
    await writeFile(join(root, loopPaths.ignore), IGNORED, { flag: "wx" }).catch((error) => {
      if (codeOf(error) !== "EEXIST") {
        throw error;
      }
    });
  } catch (error) {
    throw refusal(
      ["EEXIST", "ENOTDIR", "EACCES"].includes(codeOf(error))
        ? `${loopPaths.folder} cannot be written (${codeOf(error)}). It must be a folder that you may write to.`
        : `Cannot write ${loopPaths.folder} (${codeOf(error)}). ${diskAdvice(error)}`,
    );
  }
}

export async function whileLocked<Value>(root: string, work: () => Promise<Value>): Promise<Value> {
  await makeFolder(root);
  const release = await lockfile.lock(join(root, loopPaths.state), LOCK_OPTIONS).catch((error) => {
    throw refusal(`The files in ${loopPaths.folder} cannot be locked (${codeOf(error)}). Try again.`);
  });
  try {
    return await work();
  } finally {
    await release().catch(() => undefined);
  }
}

export async function readState(root: string): Promise<LoopState> {
  const file = await readText(root, loopPaths.state, limits.loopStateBytes);
  return file === undefined ? emptyState(root) : Result.getOrThrowWith(decodeState(file.text), refusal);
}

export function writeState(root: string, state: LoopState): Promise<void> {
  return writeWhole(root, loopPaths.state, asJson(state));
}
