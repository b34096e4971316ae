/** One PRD's file, as people write it. */

import { isObject } from "effect/Predicate";
import { parse as parseYaml } from "yaml";
import { limits } from "../../limits.ts";
import { oneLine } from "../../text/oneLine.ts";
import { priorityRank } from "../order.ts";
import { loopPaths } from "../paths.ts";
import { type Block, readBlocks } from "./blocks.ts";
import { findCriteria, type WrittenCriterion } from "./criteria.ts";
import { type Field, fieldNamed, isField, readFields } from "./fields.ts";
import { topicOf } from "./headings.ts";
import { idKey, prdIdOf, withoutExtension } from "./ids.ts";
import { readMarks, withoutEmphasis } from "./marks.ts";
import { normalised } from "./normalised.ts";
import { readSections } from "./sections.ts";

export interface WrittenPrd {
  readonly id: string;
  readonly filename: string;
  readonly title: string;
  readonly priority: string;
  /** As written. Each may name several PRDs. */
  readonly dependsOn: ReadonlyArray<string>;
  /** The same, but what names no PRD is no fault. */
  readonly mentions: ReadonlyArray<string>;
  readonly criteria: ReadonlyArray<WrittenCriterion>;
  readonly faults: ReadonlyArray<string>;
  readonly warnings: ReadonlyArray<string>;
}

const FRONT_MATTER =
  /^\s*(?:---|\+\+\+)[ \t]*\n((?:#.*\n)*[\w-][\w -]*[:=][\s\S]*?)\n(?:---|\+\+\+|\.\.\.)[ \t]*(?:\n|$)/;
const CONFLICT_MARKS = [/^<{7} /m, /^={7}$/m, /^>{7} /m];
const LONGEST_TITLE = 200;
/** The YAML parser needs about a second for 100 kB at worst. Longer front matter is read line by line. */
const LONGEST_YAML = 65_536;

interface FrontMatter {
  readonly title?: string | undefined;
  readonly fields: ReadonlyArray<Field>;
  /** Lists under a key such as `acceptance_criteria`, as Markdown. */
  readonly criteria: string;
}

function tableIn(yaml: string): Readonly<Record<string, unknown>> | undefined {
  try {
    // With this schema every value is text, so `010` stays as written.
    const value = parseYaml(yaml, {
      schema: "failsafe",
      uniqueKeys: false,
      logLevel: "error",
      prettyErrors: false,
    });
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function textsIn(value: unknown): ReadonlyArray<string> {
  return [value ?? []].flat().map((item) => {
    const pairs = typeof item === "object" && item !== null ? Object.entries(item) : undefined;
    const words = pairs?.flatMap(([key, text]) => (readMarks(key).id === null ? [text] : [key, text]));
    return (words ?? [item])
      .flat()
      .filter((word) => typeof word === "string")
      .join(" ");
  });
}

function readFrontMatter(source: string): FrontMatter {
  const table = source.length > LONGEST_YAML ? undefined : tableIn(source);
  if (table === undefined) {
    // TOML, or YAML with a slip such as a colon in its title.
    const title = /^title\s*[:=]\s*["']?(.*?)["']?$/im.exec(source)?.[1];
    return { title, fields: readFields(readBlocks(source.replace(/["']/g, ""))), criteria: "" };
  }

  const pairs = Object.entries(table).map(([key, value]) => ({ key, texts: textsIn(value) }));
  const listed = pairs.filter(({ key }) => topicOf(key) === "criteria").flatMap(({ texts }) => texts);
  return {
    title: pairs.find(({ key }) => key.toLowerCase() === "title")?.texts[0],
    fields: pairs.flatMap(({ key, texts }) => {
      const name = fieldNamed(key);
      return name === undefined ? [] : texts.map((value) => ({ name, value }));
    }),
    criteria: listed.map((text) => `- ${oneLine(text)}\n`).join(""),
  };
}

function titleIn(blocks: ReadonlyArray<Block>): string | undefined {
  const first = blocks.find((block) => block.kind === "heading");
  const text = first?.text.split("\n")[0] ?? "";
  const isTitle = first?.level === 1 ? !/^\W*acceptance criteria\W*$/i.test(text) : topicOf(text) === "other";
  return first !== undefined && isTitle && !isField(text) && readMarks(text).id === null ? text : undefined;
}

/** `001-password-reset.md` gives "Password reset". */
function titleFrom(filename: string): string {
  const name = withoutExtension(filename.slice(filename.lastIndexOf("/") + 1));
  const words = name.replace(/^[\d\s._-]+/, "").replace(/[-_]+/g, " ") || name;
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function repeatedIds(criteria: ReadonlyArray<WrittenCriterion>): ReadonlyArray<string> {
  const byKey = Map.groupBy(
    criteria.flatMap(({ id }) => id ?? []),
    idKey,
  );
  return [...byKey.values()].flatMap((ids) => ids[1] ?? []);
}

export function parsePrd(filename: string, written: string): WrittenPrd {
  const file = `${loopPaths.prds}/${oneLine(filename)}`;
  const text = normalised(written);
  const [whole = "", source] = FRONT_MATTER.exec(text) ?? [];
  const front = source === undefined ? { fields: [], criteria: "" } : readFrontMatter(source);
  const blocks = readBlocks(text.slice(whole.length));
  const frontBlocks = front.criteria === "" ? [] : readBlocks(`# Acceptance criteria\n${front.criteria}`);

  const fields = [...front.fields, ...readFields(blocks)].filter(({ value }) => value.trim() !== "");
  const valuesOf = (wanted: Field["name"]) =>
    fields.filter(({ name }) => name === wanted).map(({ value }) => value);
  const priority = oneLine(valuesOf("priority")[0] ?? "normal", 40).toLowerCase();
  const found = findCriteria([...readSections(frontBlocks), ...readSections(blocks)]);

  const faults = repeatedIds(found.criteria).map(
    (id) => `has the id ${id} more than once. Give each criterion its own.`,
  );
  if (CONFLICT_MARKS.every((mark) => mark.test(text))) {
    faults.splice(0, faults.length, "has the marks of a merge conflict. Resolve it.");
  }
  if (found.criteria.length > limits.prdCriteria) {
    faults.push(`has over ${limits.prdCriteria} criteria, which is the limit. Split it.`);
  }

  const warnings = [...found.warnings];
  if (blocks.some(({ kind }) => kind === "unclosedFence")) {
    warnings.push("has a code fence that never closes, so all that follows it is an example. Close it.");
  }
  if (found.criteria.length === 0) {
    warnings.push(
      'has no criteria. List them under "## Acceptance Criteria", as "- [ ] AC-001 What must hold".',
    );
  }
  if (priorityRank(priority) === undefined) {
    warnings.push(
      `has the priority "${priority}", which counts as normal. Use critical, high, normal or low.`,
    );
  }

  const title = withoutEmphasis(front.title || titleIn(blocks) || titleFrom(filename));
  return {
    id: prdIdOf(filename),
    filename,
    title: oneLine(title, LONGEST_TITLE),
    priority,
    dependsOn: valuesOf("dependsOn"),
    mentions: valuesOf("mentions"),
    criteria: found.criteria.slice(0, limits.prdCriteria),
    faults: faults.map((fault) => `${file} ${fault}`),
    warnings: warnings.map((warning) => `${file} ${warning}`),
  };
}
