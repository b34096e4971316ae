/** What `plan` asks an agent for, and the PRD that Ember writes from the answer. */
import * as Schema from "effect/Schema";
import { optionalTextList } from "../commands/fields.ts";
import { oneLine } from "../text/oneLine.ts";
import { withoutFields } from "./prd/fields.ts";
import { padded } from "./prd/ids.ts";
import { readMarks } from "./prd/marks.ts";
import type { PrdReport } from "./status.ts";

export const FEWEST_CRITERIA = 15;
export const MOST_CRITERIA = 30;

const Words = Schema.String.check(Schema.isPattern(/\S/));

export const Plan = Schema.Struct({
  title: Words.annotate({ description: "Two to six words" }),
  summary: Schema.optionalKey(
    Schema.String.annotate({ description: "What to build and why, in plain paragraphs" }),
  ),
  notes: optionalTextList("The conventions to follow, with the files that show them, and what you assumed"),
  criteria: Schema.Array(Words)
    .check(Schema.isMinLength(1))
    .annotate({ description: "In the order of work, with no numbers" }),
  outOfScope: optionalTextList("What a reader might expect, and must not be built"),
  dependsOn: optionalTextList("The ids of unfinished PRDs that must be done first"),
  priority: Schema.optionalKey(
    Schema.String.annotate({ description: "critical, high, normal or low; normal unless the request says" }),
  ),
});
export type Plan = typeof Plan.Type;

const LONGEST_MEMORY = 20_000;

export interface PlanRequest {
  readonly description: string;
  readonly prds: ReadonlyArray<PrdReport>;
  readonly checks: ReadonlyArray<string>;
  readonly memory: string;
}

export function planPrompt(instructions: string, { description, prds, checks, memory }: PlanRequest): string {
  const existing = prds.map(
    ({ id, title, file, done, total }) => `${id}: ${title} (${file}; ${done} of ${total} done)`,
  );
  const sections: ReadonlyArray<readonly [string, string]> = [
    ["The project's checks", checks.join("\n")],
    ["PRDs that exist", existing.join("\n")],
    ["EMBER.md, the project's memory", memory.slice(0, LONGEST_MEMORY)],
    ["The request", description],
  ];
  const given = sections
    .filter(([, text]) => text.trim() !== "")
    .map(([name, text]) => `## ${name}\n\n${text.trim()}`);
  return [instructions.trim(), ...given].join("\n\n");
}

/** One line that starts no heading, list, fence or comment, and has no box or id of its own. */
function asSentence(written: string): string {
  let text = oneLine(written.replace(/\s+/g, " ")).replace(/(?<!`)<!--/g, "<\\!--");
  for (let before = ""; before !== text; ) {
    before = text;
    text = readMarks(
      text.replace(/^(?:[-–—:]+|[*+>•]|#+|\d+[.)])(?: |$)|^(?:`{3,}|~{2,}|[-=_*]{3,}$)/, ""),
    ).text;
  }
  return text.startsWith("<") ? `\\${text}` : text;
}

function asProse(written: string): string {
  return withoutFields(asSentence(written));
}

function section(heading: string, lines: ReadonlyArray<string>): ReadonlyArray<string> {
  return lines.length === 0 ? [] : [`## ${heading}`, lines.map((line) => `- ${line}`).join("\n")];
}

export function criteriaOf(plan: Plan): ReadonlyArray<{ readonly id: string; readonly text: string }> {
  const texts = new Set(plan.criteria.map(asSentence).filter((text) => text !== ""));
  return [...texts].map((text, index) => ({ id: `AC-${padded(index + 1)}`, text }));
}

/** `dependsOn` holds the ids of PRDs that exist. */
export function prdMarkdown(plan: Plan, dependsOn: ReadonlyArray<string>): string {
  const prose = (texts: ReadonlyArray<string> = []) => texts.map(asProse).filter((text) => text !== "");
  const priority =
    /^(?:critical|high|low)$/i.exec(plan.priority?.trim() ?? "")?.[0].toLowerCase() ?? "normal";
  const fields = [
    `Priority: ${priority}`,
    ...(dependsOn.length > 0 ? [`Depends-On: ${dependsOn.join(", ")}`] : []),
  ];

  const blocks = [
    `# ${asProse(plan.title)}`,
    fields.join("\n"),
    ...prose(plan.summary?.split(/\n\s*\n/)),
    ...section("Notes", prose(plan.notes)),
    ...section(
      "Acceptance Criteria",
      criteriaOf(plan).map(({ id, text }) => `[ ] ${id} ${text}`),
    ),
    ...section("Out of scope", prose(plan.outOfScope)),
  ];
  return `${blocks.join("\n\n")}\n`;
}

/** The files that the criteria speak of as being there: none calls them new, or says to add them. */
export function citedFiles(criteria: ReadonlyArray<string>): ReadonlyArray<string> {
  const mentions = criteria.flatMap((text) =>
    [...text.matchAll(/`((?:[\w@-][\w.@-]*\/)+[\w.-]+\.\w{1,8})(?::\d+)?`/g)].map(
      ({ 1: path = "", index }) => ({
        path,
        isNew: /\b(?:new|creates?|adds?)\b[^`]{0,25}$/i.test(text.slice(0, index)),
      }),
    ),
  );
  const made = new Set(mentions.filter(({ isNew }) => isNew).map(({ path }) => path));
  return [...new Set(mentions.map(({ path }) => path))].filter((path) => !made.has(path));
}
