import { constants } from "node:fs";
import { access, mkdir, readFile, readlink, realpath, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { lineAt } from "../../src/domain/config/jsonc.ts";
import type { ConfigProblem } from "../../src/domain/config/settings.ts";
import { describeBytes, limits } from "../../src/domain/limits.ts";
import { decodeText, type Encoding } from "../../src/domain/text/encoding.ts";
import { codeOf } from "../../src/domain/text/reasonOf.ts";

export type Contents =
  | { readonly kind: "text"; readonly text: string; readonly encoding: Encoding }
  | { readonly kind: "absent" }
  | { readonly kind: "unreadable"; readonly problem: ConfigProblem };

function unreadable(message: string, line = 1): Contents {
  return { kind: "unreadable", problem: { severity: "error", message, line, lineText: "" } };
}

export async function readContents(file: string): Promise<Contents> {
  try {
    const info = await stat(file);
    if (!info.isFile()) {
      return unreadable("This is not a file. Move it away.");
    }
    if (info.size > limits.configBytes) {
      return unreadable(`The file is over the limit of ${describeBytes(limits.configBytes)}. Shorten it.`);
    }

    const { text, encoding, isWhole } = decodeText(await readFile(file));
    if (!isWhole || text.includes("\0")) {
      const { line } = lineAt(text, text.search(/[\0\ufffd]/));
      return unreadable("This is not UTF-8. Save the file as UTF-8.", line);
    }
    return { kind: "text", text, encoding };
  } catch (error) {
    return codeOf(error) === "ENOENT"
      ? { kind: "absent" }
      : unreadable(`The file cannot be read (${codeOf(error)}). Check its permissions.`);
  }
}

/** File systems round times, FAT to two seconds, so a file this fresh can change and keep its times. */
const TIME_GRAIN_MILLISECONDS = 2000;

/** Equal stamps mean an unchanged file. `undefined` means that only reading it can tell. */
export async function stampOf(file: string): Promise<string | undefined> {
  try {
    const { ino, size, mtimeMs, ctimeMs } = await stat(file);
    return Date.now() - ctimeMs < TIME_GRAIN_MILLISECONDS
      ? undefined
      : `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch (error) {
    return codeOf(error);
  }
}

const MOST_LINKS = 40;

/** Where a chain of symlinks ends, even if nothing is there yet. */
export async function followLinks(file: string): Promise<string> {
  let target = file;
  for (let links = 0; links < MOST_LINKS; links++) {
    try {
      target = resolve(await realpath(dirname(target)), await readlink(target));
    } catch {
      break;
    }
  }
  return target;
}

/** Writes beside the file and renames into place. A new file is owner-only; an old one keeps its mode. */
export async function writeWhole(file: string, data: Uint8Array | string): Promise<void> {
  const target = await followLinks(file);
  await mkdir(dirname(target), { recursive: true, mode: 0o700 });
  const existing = await stat(target).catch(() => undefined);
  if (existing) {
    // A rename would replace a file that its owner made read-only.
    await access(target, constants.W_OK);
  }
  await writeFileAtomic(target, Buffer.from(data), existing ? {} : { mode: 0o600 });
}

export async function writeIfDifferent(file: string, text: string): Promise<void> {
  if ((await readFile(file, "utf8").catch(() => undefined)) !== text) {
    await writeWhole(file, text);
  }
}
