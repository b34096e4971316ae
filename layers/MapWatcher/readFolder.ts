/** Reads what a scan needs from a folder. It follows no link to a folder, and runs nothing. */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { open, readdir, readFile, stat } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { inBatches } from "../../src/domain/events/inBatches.ts";
import { describeBytes, limits } from "../../src/domain/limits.ts";
import { parentOf } from "../../src/domain/map/paths.ts";
import { isManifest, isProductCode, isSkippedFolder } from "../../src/domain/map/scan/files.ts";
import { hasReadableImports, importsIn } from "../../src/domain/map/scan/imports.ts";
import type { FolderContents } from "../../src/domain/map/scan/survey.ts";
import type { Source } from "../../src/domain/map/source.ts";
import { decodeText } from "../../src/domain/text/encoding.ts";
import { codeOf } from "../../src/domain/text/reasonOf.ts";

/** Imports stand near the top of a file, and a sample of files shows the same shape as all of them. */
const IMPORT_BYTES = 32 * 1024;
const MOST_FILES_FOR_IMPORTS = 20_000;
const READS_AT_ONCE = 16;

/** What one `.gitignore` says of a path in the source. A folder's path ends in a slash. */
type Rules = (path: string) => ReturnType<Ignore["test"]>;

async function readText(file: string): Promise<string | Error> {
  try {
    const info = await stat(file);
    if (!info.isFile() || info.size > limits.mapManifestBytes) {
      return new Error(`it is no file, or is over the limit of ${describeBytes(limits.mapManifestBytes)}`);
    }
    return decodeText(await readFile(file)).text;
  } catch (error) {
    return new Error(codeOf(error));
  }
}

async function readStart(file: string): Promise<string> {
  const handle = await open(file);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(IMPORT_BYTES), 0, IMPORT_BYTES, 0);
    return decodeText(buffer.subarray(0, bytesRead)).text;
  } finally {
    await handle.close();
  }
}

function rulesOf(text: string, asSeenFromThere: (path: string) => string): Rules {
  const matcher = ignore({ allowRelativePaths: true }).add(text);
  return (path) => matcher.test(asSeenFromThere(path));
}

/** Those of the folders above a source, as far as the top of its repository. One that ignores all of it is passed over. */
async function rulesAbove(root: string): Promise<Rules[]> {
  const rules: Rules[] = [];
  let folder = root;
  while (!existsSync(join(folder, ".git"))) {
    if (dirname(folder) === folder) {
      return [];
    }
    folder = dirname(folder);
    const prefix = relative(folder, root).replaceAll(sep, "/");
    const text = await readText(join(folder, ".gitignore"));
    rules.unshift(rulesOf(typeof text === "string" ? text : "", (path) => `${prefix}/${path}`));
  }
  return rules.filter((judge) => !judge("").ignored);
}

/** As in git, the rules of an inner folder come first. */
function isIgnored(path: string, rules: ReadonlyArray<Rules>): boolean {
  const verdicts = rules.map((judge) => judge(path));
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** It throws if the folder cannot be read, or has too many files. */
async function walk(root: string, signal: AbortSignal) {
  const files: string[] = [];
  const repositories: string[] = [];
  const closed: Array<FolderContents["closed"][number]> = [];

  async function enter(folder: string, outer: ReadonlyArray<Rules>): Promise<void> {
    signal.throwIfAborted();
    const entries = await readdir(join(root, folder), { withFileTypes: true }).catch((error) => {
      if (folder === ".") {
        throw new Error(
          `Cannot read the folder ${root} (${codeOf(error)}). Bring it back, or remove that source.`,
        );
      }
      if (codeOf(error) !== "ENOENT") {
        closed.push({ folder, reason: codeOf(error) });
      }
      return [];
    });
    const textOf = async (name: string) =>
      entries.some((entry) => entry.name === name) ? await readText(join(root, folder, name)) : undefined;

    const git = folder === "." ? undefined : await textOf(".git");
    const isCopy = typeof git === "string" && /[\\/]worktrees[\\/][^\\/]+\s*$/.test(git);
    if (isCopy || entries.some(({ name }) => name === "pyvenv.cfg")) {
      return;
    }
    if (git !== undefined) {
      repositories.push(folder);
    }

    const own = await textOf(".gitignore");
    const fromHere = (path: string) => (folder === "." ? path : path.slice(folder.length + 1));
    const rules = typeof own === "string" ? [...outer, rulesOf(own, fromHere)] : outer;
    for (const entry of entries.sort((first, second) => (first.name < second.name ? -1 : 1))) {
      const path = folder === "." ? entry.name : `${folder}/${entry.name}`;
      // A map's paths cannot hold a backslash, which is a separator on Windows.
      if (entry.name.includes("\\") || isIgnored(entry.isDirectory() ? `${path}/` : path, rules)) {
        continue;
      }
      if (entry.isDirectory() && !isSkippedFolder(entry.name)) {
        await enter(path, rules);
      } else if (entry.isFile() || (entry.isSymbolicLink() && isManifest(path))) {
        files.push(path);
      }
      if (files.length > limits.mapFiles) {
        throw new Error(
          `${root} has more than ${limits.mapFiles} files, which is the limit. Map folders inside it.`,
        );
      }
    }
  }

  await enter(".", await rulesAbove(root));
  return { files, repositories, closed };
}

async function readEach<Value>(
  files: ReadonlyArray<string>,
  signal: AbortSignal,
  read: (file: string) => Promise<Value>,
) {
  const entries = await inBatches(files, READS_AT_ONCE, async (file) => {
    signal.throwIfAborted();
    return [file, await read(file)] as const;
  });
  return new Map(entries);
}

export async function readFolder(source: Source, signal: AbortSignal): Promise<FolderContents> {
  const root = source.address;
  const { files, repositories, closed } = await walk(root, signal);
  const manifests = await readEach(files.filter(isManifest), signal, (file) => readText(join(root, file)));

  const code = files.filter((file) => isProductCode(file) && hasReadableImports(file));
  const stride = Math.ceil(code.length / MOST_FILES_FOR_IMPORTS);
  const sample = code.filter((_file, index) => index % stride === 0);
  const imports = await readEach(sample, signal, async (file) =>
    importsIn(file, await readStart(join(root, file)).catch(() => "")),
  );
  return { source, files, repositories, closed, manifests, imports };
}

/** Stands in for a commit's id where there is none: it follows the manifests, and the folders that hold code. */
export async function digestOf(root: string, signal: AbortSignal): Promise<string> {
  const { files } = await walk(root, signal);
  const manifests = await readEach(files.filter(isManifest), signal, (file) => readText(join(root, file)));
  const shape = [[...new Set(files.filter(isProductCode).map(parentOf))], [...manifests]];
  return `files:${createHash("sha256").update(JSON.stringify(shape)).digest("hex").slice(0, 16)}`;
}
