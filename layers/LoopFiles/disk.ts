/** Reading and writing one of the loop's files. A path is from the top of the checkout. */

import { mkdir, readFile, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { LoopFilesError } from "../../services/LoopFiles.ts";
import { describeBytes } from "../../src/domain/limits.ts";
import { diskAdvice } from "../../src/domain/text/diskAdvice.ts";
import { type DecodedText, decodeText } from "../../src/domain/text/encoding.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { codeOf } from "../../src/domain/text/reasonOf.ts";

export function refusal(message: string): LoopFilesError {
  return new LoopFilesError({ message });
}

/** Undefined if there is no such file. */
export async function readText(
  root: string,
  path: string,
  mostBytes: number,
): Promise<DecodedText | undefined> {
  const name = oneLine(path);
  function unlessAbsent(error: unknown): undefined {
    if (codeOf(error) !== "ENOENT") {
      throw refusal(`${name} cannot be read (${codeOf(error)}). Check that path and its permissions.`);
    }
    return undefined;
  }

  const info = await stat(join(root, path)).catch(unlessAbsent);
  if (info !== undefined && !info.isFile()) {
    throw refusal(`${name} is not a file. Move it away.`);
  }
  if (info !== undefined && info.size > mostBytes) {
    throw refusal(`${name} is over the limit of ${describeBytes(mostBytes)}. Shorten it.`);
  }

  const bytes = info && (await readFile(join(root, path)).catch(unlessAbsent));
  const decoded = bytes && decodeText(bytes);
  if (decoded !== undefined && (!decoded.isWhole || decoded.text.includes("\0"))) {
    throw refusal(`${name} is not UTF-8 text. Save it as UTF-8.`);
  }
  return decoded;
}

export async function writeWhole(
  root: string,
  path: string,
  data: string | Uint8Array,
  { fsync = true } = {},
): Promise<void> {
  try {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFileAtomic(join(root, path), Buffer.from(data), { fsync });
  } catch (error) {
    throw refusal(`Cannot write ${oneLine(path)} (${codeOf(error)}). ${diskAdvice(error)}`);
  }
}

export function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
