/** The working tree's files, and single versions of them. */
import { lstat, readFile, readlink, realpath } from "node:fs/promises";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import * as Effect from "effect/Effect";
import type { Repository } from "../../services/Git.ts";
import type { ReviewFailed } from "../../services/Review.ts";
import { limits } from "../../src/domain/limits.ts";
import { toContent } from "../../src/domain/review/content.ts";
import type { Content } from "../../src/domain/review/diff.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { isInside } from "../../src/domain/workspace/workspace.ts";
import { type Checkout, refusal } from "./Checkout.ts";

/** As git names it. The top itself is the empty path. */
export function pathInside({ root }: Repository, typed: string): Effect.Effect<string, ReviewFailed> {
  const path = relative(root, resolve(root, typed));
  const steps = path.split(sep);
  const isOutside = steps[0] === ".." || isAbsolute(path) || typed.includes("\0");
  return isOutside || steps.some((step) => step.toLowerCase() === ".git")
    ? Effect.fail(refusal(`${oneLine(typed, 200)} is outside the working tree. Give a path from its top.`))
    : Effect.succeed(steps.join("/"));
}

function noSuchFile(path: string): ReviewFailed {
  return refusal(`There is no file ${oneLine(path, 200)}. Give its path from the top of the repository.`);
}

/** It takes no snapshot, so it works where one would be too large. */
export const listFiles = Effect.fnUntraced(function* (checkout: Checkout) {
  const listed = yield* checkout.text(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  const deleted = new Set((yield* checkout.text(["ls-files", "-z", "--deleted"])).split("\0"));
  const paths = [...new Set(listed.split("\0"))]
    .filter((path) => !deleted.has(path) && !path.endsWith("/"))
    .sort();
  return { paths: paths.slice(0, limits.treeFiles), moreFiles: Math.max(paths.length - limits.treeFiles, 0) };
});

function contentOf(data: Buffer): Content {
  return toContent(data, () => data.toString("base64"));
}

/** It follows no link out of the working tree, and opens no pipe. */
async function readInside(root: string, path: string): Promise<Content | undefined> {
  const file = join(root, path);
  const info = await lstat(file);
  if (!isInside(await realpath(dirname(file)), root)) {
    return undefined;
  }
  if (info.isSymbolicLink()) {
    return { kind: "link", bytes: info.size, target: await readlink(file) };
  }
  if (!info.isFile()) {
    return undefined;
  }
  return info.size > limits.reviewFileBytes
    ? { kind: "too-large", bytes: info.size }
    : contentOf(await readFile(file));
}

export const readWorkingFile = Effect.fnUntraced(function* ({ repository }: Checkout, typed: string) {
  const path = yield* pathInside(repository, typed);
  const content = yield* Effect.promise(() => readInside(repository.root, path).catch(() => undefined));
  return content ?? (yield* noSuchFile(typed));
});

/** `name` is a blob's id, or `tree:path`. Undefined if git has no such blob. */
export const readBlob = Effect.fnUntraced(function* (checkout: Checkout, name: string) {
  const options = { encoding: "latin1", kept: limits.reviewFileBytes + 200 } as const;
  // Git reads one name a line, so a path with a line break in it goes by its blob's id.
  const asked = /[\r\n]/.test(name)
    ? yield* checkout.ask(["rev-parse", "--verify", "--quiet", "--end-of-options", name])
    : name;
  const stdin = Buffer.from(`${asked ?? ""}\n`).toString("latin1");
  const output = (yield* checkout.ask(["cat-file", "--batch"], { ...options, stdin })) ?? "";
  const [header, id = "", size] = /^([0-9a-f]+) blob (\d+)\n/.exec(output) ?? [];
  if (header === undefined) {
    return undefined;
  }

  const bytes = Number(size);
  const content: Content =
    bytes > limits.reviewFileBytes
      ? { kind: "too-large", bytes }
      : contentOf(Buffer.from(output.slice(header.length), "latin1"));
  return { id, content };
});

export const requireBlob = Effect.fnUntraced(function* (checkout: Checkout, id: string) {
  const blob = yield* readBlob(checkout, id);
  return blob?.content ?? (yield* refusal("Git no longer has that version. Ask for the diff again."));
});
