/** The files in `docs/prd`. */
import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { LINE_BREAK } from "../../src/domain/config/jsonc.ts";
import { limits } from "../../src/domain/limits.ts";
import { loopPaths } from "../../src/domain/loop/paths.ts";
import { padded, prdIdOf, withoutExtension } from "../../src/domain/loop/prd/ids.ts";
import type { WrittenPrd } from "../../src/domain/loop/prd/parse.ts";
import type { PrdFolder } from "../../src/domain/loop/sync/sync.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { codeOf, reasonOf } from "../../src/domain/text/reasonOf.ts";
import { readText, refusal } from "./disk.ts";

const SET_ASIDE = /(?:^|\/)(?:archived?|done|drafts?|templates?|node_modules|_[^/]*)\//i;
const NO_PRD = /(?:^|\/)(?:readme|index|(?:0+[-_])?template|_[^/]*)\.\w+$/i;
const OTHER_DOCUMENT = /\.(?:txt|rst|adoc|org|docx?|odt|rtf|pdf|html?)$|^\d[^.]*$/i;
const DEEPEST_FOLDER = 3;
const LONGEST_NAME = 50;

/** Every file that is not hidden, by its path inside the folder. A link to a folder is not followed. */
export async function listFiles(root: string, within = ""): Promise<ReadonlyArray<string>> {
  const entries = await readdir(join(root, loopPaths.prds, within), { withFileTypes: true }).catch(
    (error) => {
      if (codeOf(error) === "ENOENT") {
        return [];
      }
      throw refusal(`${loopPaths.prds}/${within} cannot be read (${codeOf(error)}). Check that folder.`);
    },
  );

  const files: string[] = [];
  for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
    if (!entry.isDirectory()) {
      files.push(within + entry.name);
    } else if (within.split("/").length <= DEEPEST_FOLDER) {
      files.push(...(await listFiles(root, `${within}${entry.name}/`)));
    }
  }
  return files.sort();
}

/** A running loop and `dash` read the folder again and again, and parsing is most of that time. */
const lastParsed = new Map<string, { readonly text: string; readonly prd: WrittenPrd }>();

async function readPrd(root: string, filename: string): Promise<WrittenPrd> {
  const path = `${loopPaths.prds}/${filename}`;
  const { text } = (await readText(root, path, limits.prdBytes)) ?? {};
  if (text === undefined) {
    throw refusal(`${oneLine(path)} is a link to nothing. Mend it or remove it.`);
  }

  if (text.split(LINE_BREAK, limits.prdLines + 1).length > limits.prdLines) {
    throw refusal(`${oneLine(path)} has over ${limits.prdLines} lines, which is the limit. Split it.`);
  }

  // Markdown and YAML would slow the start of the host, and of every local command.
  const { parsePrd } = await import("../../src/domain/loop/prd/parse.ts");
  const known = lastParsed.get(filename);
  const prd = known?.text === text ? known.prd : parsePrd(filename, text);
  if (lastParsed.size > limits.prds) {
    lastParsed.clear();
  }
  lastParsed.set(filename, { text, prd });
  return prd;
}

export async function readPrdFolder(root: string): Promise<PrdFolder> {
  const files = (await listFiles(root)).filter((file) => !SET_ASIDE.test(file));
  const markdown = files.filter((file) => withoutExtension(file) !== file);
  if (markdown.length > limits.prds) {
    throw refusal(
      `${loopPaths.prds} has over ${limits.prds} PRDs. Move the finished ones to ${loopPaths.prds}/archive.`,
    );
  }

  const prds: WrittenPrd[] = [];
  const unreadable: Array<PrdFolder["unreadable"][number]> = [];
  const warnings = files
    .filter((file) => OTHER_DOCUMENT.test(file))
    .map(
      (file) =>
        `${loopPaths.prds}/${oneLine(file)} is not read. If it is a PRD, save it as Markdown, ending in .md.`,
    );

  for (const filename of markdown) {
    try {
      const prd = await readPrd(root, filename);
      if (!NO_PRD.test(filename)) {
        prds.push(prd);
      } else if (prd.criteria.length > 0) {
        warnings.push(
          `${loopPaths.prds}/${oneLine(filename)} is not taken for a PRD, by its name. If it is one, rename it.`,
        );
      }
    } catch (error) {
      unreadable.push({ filename, fault: reasonOf(error) });
    }
  }
  return { prds, unreadable, warnings };
}

function nameFor(title: string): string {
  const plain = title
    .normalize("NFKD")
    .replace(/(?<=[a-z])\p{M}+/giu, "")
    .normalize("NFC");
  const words = plain.toLowerCase().replace(/[^\p{L}\p{M}\d]+/gu, "-");
  const cut =
    [...words].length > LONGEST_NAME
      ? [...words]
          .slice(0, LONGEST_NAME)
          .join("")
          .replace(/-[^-]*$/, "")
      : words;
  return cut.replace(/^-|-$/g, "") || "prd";
}

/** `usedIds` are those of the state, so that a new PRD never inherits the progress of a deleted one. */
export async function addPrd(
  root: string,
  usedIds: ReadonlyArray<string>,
  title: string,
  markdown: string,
): Promise<string> {
  const ids = [
    ...usedIds,
    ...(await listFiles(root)).filter((file) => withoutExtension(file) !== file).map(prdIdOf),
  ];
  const highest = Math.max(0, ...ids.filter((id) => /^\d+$/.test(id)).map(Number));
  const path = `${loopPaths.prds}/${padded(highest + 1)}-${nameFor(title)}.md`;
  await mkdir(join(root, loopPaths.prds), { recursive: true });
  await writeFile(join(root, path), markdown, { flag: "wx" });
  return path;
}
