import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import markdownIt from "markdown-it";
import { expect, it } from "vitest";
import { buildManifest } from "../../src/domain/commands/buildManifest.ts";
import { readRequest } from "../../src/domain/commands/readRequest.ts";
import { scanLine } from "../../src/domain/commands/splitLine.ts";
import { commandTable } from "../../src/domain/commands/table.ts";

const root = join(import.meta.dirname, "..", "..");
const inDocs = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
const pages = ["README.md", ...inDocs.map((name) => join("docs", name))];
const tokensOf = (page: string) => markdownIt().parse(readFileSync(join(root, page), "utf8"), {});
const tokens = new Map(pages.map((page) => [page, tokensOf(page)]));

/** As GitHub makes them. */
function anchorsOf(page: string): string[] {
  const all = tokens.get(page) ?? [];
  return all
    .filter((_token, index) => all[index - 1]?.type === "heading_open")
    .map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-"),
    );
}

function linksOf(page: string): string[] {
  const inline = tokens.get(page).flatMap(({ children }) => children ?? []);
  const targets = inline.flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? []);
  return targets.filter((target) => !/^[a-z]+:/.test(target));
}

it("has no link to a file or a heading that is not there", () => {
  const broken = pages.flatMap((page) =>
    linksOf(page).flatMap((link) => {
      const [file, anchor] = link.split("#");
      const target = file === "" ? page : join(dirname(page), file);
      const isThere = existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor));
      return isThere ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

it("leads from the README to every page", () => {
  const listed = linksOf("README.md").map((link) => join(link));
  expect(pages.filter((page) => page !== "README.md" && !listed.includes(page))).toEqual([]);
});

it("gives only examples whose words and flags the command line takes", () => {
  const manifest = buildManifest(commandTable);
  const examples = pages.flatMap((page) =>
    tokens
      .get(page)
      .filter(({ type, info }) => type === "fence" && info === "sh")
      .flatMap(({ content }) => [
        ...content
          .replaceAll("\\\n", "")
          .matchAll(/(?:^|\$\(|[|&] )ember ((?:"[^"]*"|'[^']*'|[^#|&<>)\n])*)/gm),
      ])
      .map(([, line]) => ({ page, line: line.replace(/ \[\S+\]/g, "") })),
  );
  const refused = examples.flatMap(({ page, line }) => {
    try {
      readRequest(
        manifest,
        scanLine(line).map(({ text }) => text),
      );
      return [];
    } catch (error) {
      return `${page}: ember ${line}: ${error.message}`;
    }
  });
  expect(examples.length).toBeGreaterThan(50);
  expect(refused).toEqual([]);
});
