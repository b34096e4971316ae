import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import markdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import packageJson from "../../package.json" with { type: "json" };
import { projectRoot } from "../../scripts/build/paths.ts";
import { mcpSnippet } from "../../src/agents/cursor/mcpSnippet.ts";
import { buildManifest } from "../../src/domain/commands/buildManifest.ts";
import { flagName } from "../../src/domain/commands/manifest.ts";
import { matchCommand } from "../../src/domain/commands/parseWords.ts";
import { readRequest } from "../../src/domain/commands/readRequest.ts";
import { scanLine } from "../../src/domain/commands/splitLine.ts";
import { commandTable } from "../../src/domain/commands/table.ts";
import { valueAt } from "../../src/domain/config/paths.ts";
import { readConfig } from "../../src/domain/config/readConfig.ts";
import { defaultSettings } from "../../src/domain/config/settings.ts";
import { chordText } from "../../src/domain/keys/chord.ts";
import { presetKeymap } from "../../src/domain/keys/keymap.ts";
import { defaultConfig } from "../../src/domain/loop/config.ts";
import { parsePrd } from "../../src/domain/loop/prd/parse.ts";
import { readOutline, wordedItems } from "../../src/domain/todo/outline.ts";
import { Job } from "../../src/domain/work/job.ts";
import { readSettings } from "../../src/domain/workspace/readSettings.ts";
import { chipSyntax } from "../../src/guest/render/chipSyntax.ts";
import { type ManualPage, pages, shellExamples } from "../support/manual.ts";

const manifest = buildManifest(commandTable);

/** Each thing that `find` takes from a page must pass `isTrue`. There must be some, or nothing is checked. */
function expectAll(
  find: (page: ManualPage) => string[],
  isTrue: (thing: string, page: ManualPage) => boolean,
) {
  const found = pages.flatMap((page) => find(page).map((thing) => ({ thing, page })));
  const untrue = found.filter(({ thing, page }) => !isTrue(thing, page));
  expect(untrue.map(({ thing, page }) => `${page.path}: ${thing}`)).toEqual([]);
  expect(found.length).toBeGreaterThan(10);
}

function matchesOf(pattern: RegExp, texts: string[]): string[] {
  return texts.flatMap((text) => [...text.matchAll(pattern)].map((match) => match[1] ?? match[0]));
}

describe("the manual", () => {
  it("has no link to a file or a heading that is not there", () => {
    expectAll(
      ({ links }) => links.filter((link) => !/^[a-z]+:/.test(link)),
      (link, { path }) => {
        const [file, anchor] = link.split("#");
        const target = file === "" ? path : posix.join(posix.dirname(path), file);
        const anchors = pages.find((page) => page.path === target)?.anchors ?? [];
        return existsSync(join(projectRoot, target)) && (!anchor || anchors.includes(anchor));
      },
    );
  });

  it("leads from the README to every page", () => {
    const [readme, ...others] = pages;
    expect(others.map(({ path }) => path).filter((path) => !readme.links.includes(path))).toEqual([]);
  });

  it("has only shell examples whose words the command line takes", () => {
    const emberLine = /(?:^|\$\(|[|&] )ember ((?:"[^"]*"|'[^']*'|[^#|&<>)\n])*)/gm;
    const joinLines = (example: string) => example.replaceAll("\\\n", "");
    expectAll(
      (page) => matchesOf(emberLine, shellExamples(page).map(joinLines)),
      (line) => {
        const words = scanLine(line).map(({ text }) => text);
        return Result.isSuccess(Result.try(() => readRequest(manifest, words)));
      },
    );
  });

  it("names only commands and flags that there are", () => {
    expectAll(
      ({ spans }) => matchesOf(/^ember ([a-z].*)/g, spans),
      (line) => {
        const command = matchCommand(manifest, line.split(" "))?.command;
        const flags = ["json", "help", ...(command?.fields.map(flagName) ?? [])];
        return (
          command !== undefined && matchesOf(/--([a-z-]+)/g, [line]).every((flag) => flags.includes(flag))
        );
      },
    );
  });

  it("names only settings that there are", () => {
    const isFile = (span: string) => /\.(ts|md|json|log|wav)$/.test(span);
    const isInGroup = (span: string) => /^\w+\.\w+$/.test(span) && span.split(".")[0] in defaultSettings;
    expectAll(
      ({ spans }) => spans.filter((span) => isInGroup(span) && !isFile(span)),
      (name) => [defaultSettings, defaultConfig].some((all) => valueAt(all, name.split(".")) !== undefined),
    );
  });

  it("names only shortcuts that there are", () => {
    const keys = presetKeymap("linux", "default").map(({ chord }) => chordText(chord, "linux"));
    expectAll(
      ({ prose }) => matchesOf(/Ctrl\+(?:Shift|Alt)\+[A-Z]\b/g, [prose]),
      (key) => keys.includes(key),
    );
  });

  it("names only source files and npm scripts that there are", () => {
    expectAll(
      ({ spans }) => matchesOf(/^(?:src|layers|services|scripts|resources|test)\/[\w./-]*$/g, spans),
      (path) => /\/X\b/.test(path) || existsSync(join(projectRoot, path)),
    );
    expectAll(
      (page) => matchesOf(/(?:^|= )npm run ([\w:]+)/gm, [...page.spans, ...shellExamples(page)]),
      (script) => script in packageJson.scripts,
    );
  });
});

describe("an example file is read without a fault", () => {
  const withoutBlanks = (text: string) => text.replace(/\s/g, "");

  /** By a page and a language, or by a language alone. */
  const readers = {
    jsonc: (text) => expect(readConfig(text).faults).toEqual([]),
    toml: (text) => expect(Result.getOrThrow(readSettings("settings.toml", text)).warnings).toEqual([]),
    "docs/delegation.md json": (text) =>
      expect(Schema.decodeUnknownSync(Job)(JSON.parse(text))).toEqual(JSON.parse(text)),
    "docs/mcp.md json": (text) => expect(JSON.parse(text)).toEqual(JSON.parse(mcpSnippet)),
    "docs/todo.md markdown": (text) => expect(wordedItems(readOutline(text))).toHaveLength(2),
    "docs/prd.md markdown": (text) =>
      expect(parsePrd("003-reset.md", text)).toMatchObject({ faults: [], warnings: [], criteria: [{}, {}] }),
    "docs/panel.md markdown": (text) =>
      expect(
        markdownIt()
          .use(chipSyntax)
          .render(text)
          .match(/href="ember(-type)?:/g),
      ).toHaveLength(2),
    "docs/contributing.md ts": (text) => {
      const sources = ["src/domain/session/commands.ts", "src/commands/session.ts"];
      const source = sources.map((file) => readFileSync(join(projectRoot, file), "utf8")).join("");
      expect(withoutBlanks(source).includes(withoutBlanks(text)), "it is still the real code").toBe(true);
    },
  };

  const files = pages.flatMap(({ path, examples }) =>
    examples
      .filter(({ language }) => !["sh", "text", "mermaid"].includes(language))
      .map((file) => ({ path, ...file })),
  );

  it.each(files)("$path $language", ({ path, language, content }) => {
    const read = readers[`${path} ${language}`] ?? readers[language];
    expect(read, "Give this example a reader here, or mark it as `text`").toBeDefined();
    read(content);
  });
});
