/** What the agent and the evaluator are told of a slice. Their instructions are in `resources/prompts/loop/`. */
import { limits } from "../../limits.ts";
import { oneLine } from "../../text/oneLine.ts";
import { checksOf } from "../config.ts";
import { loopPaths } from "../paths.ts";
import { isRed, RESULT_WORDS, redInPreflight } from "./checkResults.ts";
import { type CheckRun, type Journal, subjectOf } from "./journal.ts";
import { clipDiff } from "./patch.ts";
import { weakenedTests } from "./weakenedTests.ts";

/** Of the PRD, and of `EMBER.md`. The agent can read the rest. */
const DOCUMENT_CHARACTERS = 60_000;
const PASSING_OUTPUT_CHARACTERS = 2000;
const MOST_UNCOMMITTED = 50;
const MOST_LESSONS = 5;
const LESSON_CHARACTERS = 400;

// biome-ignore format: a word list
const SECTIONS = [
  "criterion", "prd", "project_memory", "recent_progress", "checks", "checks_before", "checks_after", "findings",
  "reverted_diff", "diff", "test_changes", "uncommitted_files", "note",
] as const;
const CLOSING_TAG = new RegExp(`</(?=\\s*(?:${SECTIONS.join("|")})\\s*>)`, "gi");

/** What is inside cannot close its section, and so pass for an instruction. */
function section(name: (typeof SECTIONS)[number], text: string): ReadonlyArray<string> {
  return text.trim() === "" ? [] : [`<${name}>\n${text.trimEnd().replace(CLOSING_TAG, "<\\/")}\n</${name}>`];
}

function list(items: ReadonlyArray<string>): string {
  return items.map((item) => `- ${item}`).join("\n");
}

function clipDocument(text: string, file: string): string {
  if (text.length <= DOCUMENT_CHARACTERS) {
    return text;
  }
  const half = DOCUMENT_CHARACTERS / 2;
  return `${text.slice(0, half)}\n[The middle is left out. Read it in ${file}.]\n${text.slice(-half)}`;
}

function subjectSections(journal: Journal): ReadonlyArray<string> {
  const { slice, prd, criteria } = subjectOf(journal);
  const file = `${loopPaths.prds}/${prd.filename}`;
  return [
    ...section(
      "criterion",
      [`Slice ${slice.id}, from ${file}`, ...criteria.map(({ id, text }) => `${id}: ${text}`)].join("\n"),
    ),
    ...section("prd", clipDocument(journal.prdText, file)),
  ];
}

function describeChecks(checks: ReadonlyArray<CheckRun>): string {
  const described = checks.map(({ command, result, output }) => {
    const shown = result === "passed" ? output.slice(-PASSING_OUTPUT_CHARACTERS) : output;
    return `$ ${command}\n[${RESULT_WORDS[result]}]\n${shown}`.trimEnd();
  });
  return described.join("\n\n");
}

export interface Notes {
  readonly memory: string;
  readonly progress: ReadonlyArray<string>;
}

export function workPrompt(instructions: string, journal: Journal, { memory, progress }: Notes): string {
  const { fix } = subjectOf(journal).slice;
  const { owed } = redInPreflight(journal);
  const leftBehind = [
    ...(fix?.uncommitted ?? []).slice(0, MOST_UNCOMMITTED),
    ...Object.keys(journal.baseline.settings).map((name) => `${name}, among git's settings`),
  ];
  const notes = [
    owed.length > 0 &&
      `These checks passed before an earlier attempt, and the slice fails unless they pass again. No revert reaches ignored files, submodules or git's config, so look there for the cause.\n${list(owed)}`,
    leftBehind.length > 0 &&
      `An earlier attempt made or changed these, and no revert undid that.\n${list(leftBehind)}`,
    journal.wasCutShort &&
      "An earlier run of this slice was cut short. Its edits may be in the tree: review them, and go on.",
    journal.idleRuns > 0 &&
      "The last run of this slice changed no file. If the criterion is not met, make the change now. If it is met, say where.",
  ];
  return [
    instructions.trim(),
    ...subjectSections(journal),
    ...section("project_memory", clipDocument(memory, loopPaths.memory)),
    ...section("recent_progress", progress.join("\n")),
    ...section("checks", checksOf(journal.terms.config).join("\n")),
    ...section("checks_before", describeChecks(journal.preflight.filter(isRed))),
    ...section("findings", list(fix?.findings ?? [])),
    ...section("reverted_diff", fix?.revertedDiff ?? ""),
    ...section("note", notes.filter(Boolean).join("\n")),
  ]
    .join("\n\n")
    .toWellFormed();
}

/** It has nothing that the agent said of its own work. */
export function evaluatorPrompt(instructions: string, journal: Journal, diff: string): string {
  const notes = [
    diff === "" &&
      "The agent changed nothing that can be committed, so there is no diff. Decide from the code as it is committed whether the criterion is already met.",
    journal.checks.length === 0 && "This project has no checks, so nothing has been run.",
  ];
  const weakened = [
    ...weakenedTests(diff, checksOf(journal.terms.config)),
    ...journal.changedSettings.map((name) => `${name}: this setting of git's changed, which no diff shows`),
  ];
  const uncommitted = [...new Set([...journal.uncommitted, ...journal.bystanders.map(({ path }) => path)])];
  const unlisted = uncommitted.length - MOST_UNCOMMITTED;
  return [
    instructions.trim(),
    ...subjectSections(journal),
    ...section("findings", list(subjectOf(journal).slice.fix?.findings ?? [])),
    ...section("diff", clipDiff(diff, limits.loopDiffCharacters)),
    ...section("test_changes", list(weakened)),
    ...section("checks_before", describeChecks(journal.preflight.filter(isRed))),
    ...section("checks_after", describeChecks(journal.checks)),
    ...section(
      "uncommitted_files",
      list([...uncommitted.slice(0, MOST_UNCOMMITTED), ...(unlisted > 0 ? [`And ${unlisted} more.`] : [])]),
    ),
    ...section("note", notes.filter(Boolean).join("\n")),
  ]
    .join("\n\n")
    .toWellFormed();
}

/** The lines of a reply that start with `LEARNED:`, as models write them. */
export function lessonsIn(reply: string): ReadonlyArray<string> {
  return [...reply.matchAll(/^[ \t>*_-]*LEARNED[*_]*:[*_]*(.*)$/gim)]
    .map((match) => oneLine(match[1] ?? "", LESSON_CHARACTERS))
    .filter((lesson) => !/^(?:none|nothing(?: new)?|n\/a)?\W*$/i.test(lesson) || /[^\x00-\x7f]/.test(lesson))
    .slice(0, MOST_LESSONS);
}
