/** Which of a PRD's entries are its criteria. */
import { oneLine } from "../../text/oneLine.ts";
import { type Entry, entriesOf, flatten } from "./entries.ts";
import { idKey } from "./ids.ts";
import { isCriterionId } from "./marks.ts";
import type { Section } from "./sections.ts";

export interface WrittenCriterion {
  /** Null if the file gives it none. */
  readonly id: string | null;
  readonly text: string;
  readonly firstLine: string;
  readonly ticked: boolean;
}

interface Listing {
  readonly section: Section;
  readonly entries: ReadonlyArray<Entry>;
}

const PLACEHOLDER =
  /^[\s*_([]{0,9}(?:tbd|tbc|todo|to do|none(?: yet)?|n\/a|to be (?:defined|determined|written))?[\s*_.…)\]-]*$/i;
const STRUCK_OUT = /^~~[^~]+~~(?: ?[(—–-].*)?$/;
const SCENARIO_START = /^[*_]*(?:scenario|given)\b/i;
const SCENARIO_STEP = /^[*_]*(?:when|then|and|but)\b/i;

/** Whether a line goes on with the one before: it is wrapped, or is the next step of a scenario. */
function continues(line: string, earlier: ReadonlyArray<string>): boolean {
  const isInScenario = SCENARIO_START.test(earlier[0] ?? "");
  const isFirstStep = isInScenario && earlier.length === 1 && /^[*_]*scenario/i.test(earlier[0] ?? "");
  return /^\p{Ll}/u.test(line) || (isInScenario && SCENARIO_STEP.test(line)) || isFirstStep;
}

/** Criteria with no bullets: a line each, or a scenario each, or a subheading each. One lone sentence is prose. */
function unbulleted({ prose, heading, namesTopic, level }: Section): ReadonlyArray<Entry> {
  if (!namesTopic) {
    const isSubheading = level <= 6 || /^scenario\b/i.test(heading);
    if (isSubheading) {
      const children = prose.map((lines) => ({ lines, children: [] }));
      const text = [heading.replace(/:$/, ""), ...children.map(({ lines }) => lines.join(" "))].join(": ");
      return children.length === 0 ? [] : entriesOf([{ lines: [text], children: [] }]);
    }
  }

  const runs: string[][] = [];
  for (const line of prose.flat()) {
    const last = runs.at(-1);
    if (last !== undefined && continues(line, last)) {
      last.push(line);
    } else {
      runs.push([line]);
    }
  }
  const isList = runs.length > 1 || SCENARIO_START.test(runs[0]?.[0] ?? "");
  return isList ? entriesOf(runs.map((lines) => ({ lines, children: [] }))) : [];
}

/** The steps of a scenario, written as a bullet each, are one criterion. */
function withScenariosJoined(entries: ReadonlyArray<Entry>): ReadonlyArray<Entry> {
  const joined: Entry[] = [];
  for (const entry of entries) {
    const last = joined.at(-1);
    const isPlainStep = entry.id === null && entry.ticked === null && SCENARIO_STEP.test(entry.text);
    const isWhole = /^\W*when\b/i.test(entry.text) && /\bthen\b/i.test(last?.text ?? "");
    if (last !== undefined && isPlainStep && !isWhole && SCENARIO_START.test(last.text)) {
      joined[joined.length - 1] = { ...last, text: `${last.text} ${entry.text}` };
    } else {
      joined.push(entry);
    }
  }
  return joined;
}

const hasBox = ({ ticked }: Entry): boolean => ticked !== null;
const hasCriterionId = ({ id }: Entry): boolean => isCriterionId(id);
const isMarked = (entry: Entry): boolean => hasBox(entry) || entry.id !== null;

/** From the surest sign of criteria to the least. The first that finds any decides. */
const WAYS: ReadonlyArray<(listing: Listing) => ReadonlyArray<Entry>> = [
  ({ section, entries }) => (section.topic === "criteria" ? entries : []),
  ({ section }) => (section.topic === "criteria" ? unbulleted(section) : []),
  ({ section, entries }) =>
    section.topic !== "aside" && entries.some(hasCriterionId) ? entries.filter(isMarked) : [],
  ({ section, entries }) =>
    section.topic !== "tasks" && section.topic !== "aside" ? entries.filter(hasBox) : [],
  ({ section, entries }) => (section.topic === "requirements" ? entries : []),
  ({ section, entries }) => (section.topic === "aside" ? [] : entries.filter(({ id }) => id !== null)),
  ({ entries }) => entries.filter(hasBox),
  ({ section, entries }) => (section.topic === "tasks" ? entries : []),
];

function isReal({ text }: Entry): boolean {
  return !PLACEHOLDER.test(text) && !STRUCK_OUT.test(text);
}

export function findCriteria(sections: ReadonlyArray<Section>): {
  readonly criteria: ReadonlyArray<WrittenCriterion>;
  /** Each goes on from the file's name. */
  readonly warnings: ReadonlyArray<string>;
} {
  const listings = sections
    .filter(({ topic }) => topic !== "excluded")
    .map((section): Listing => ({ section, entries: withScenariosJoined(flatten(section.entries)) }));

  let chosen: ReadonlyArray<ReadonlyArray<Entry>> = [];
  for (const way of WAYS) {
    chosen = listings.map(way);
    if (chosen.some((entries) => entries.length > 0)) {
      break;
    }
  }

  const taken = new Set(chosen.flat().flatMap(({ id }) => (id === null ? [] : idKey(id))));
  const warnings: string[] = [];
  const found = listings.flatMap(({ section, entries }, index) => {
    const own = new Set(chosen[index]);
    // Elsewhere, an id that is taken is a mention of that criterion, as in a test plan.
    const rest = entries.filter((entry) => !own.has(entry) && !taken.has(idKey(entry.id ?? "")));
    const isStray = (entry: Entry): boolean =>
      hasCriterionId(entry) && (hasBox(entry) || section.topic !== "aside");

    const passedOver = rest.filter((entry) => hasBox(entry) && !isStray(entry)).length;
    if (passedOver > 0) {
      const place =
        section.heading === "" ? "outside its criteria" : `under "${oneLine(section.heading, 60)}"`;
      const boxes = passedOver === 1 ? "1 checkbox" : `${passedOver} checkboxes`;
      warnings.push(
        `has ${boxes} ${place}, which the loop leaves alone. To include one, give it an id such as AC-099.`,
      );
    }
    return [...own, ...rest.filter(isStray)];
  });

  for (const { id } of found.filter((entry) => entry.id !== null && PLACEHOLDER.test(entry.text))) {
    warnings.push(`does not say what ${id} is, so the loop leaves it alone. Write it, or remove it.`);
  }
  // Models, above all, use the sign as a bullet for what has yet to be built.
  const areBullets = found.length > 0 && found.every(({ hasBareTick }) => hasBareTick);
  if (areBullets) {
    warnings.push(
      "starts every criterion with a tick in no box, which is read as a bullet. Write [x] for one that is done.",
    );
  }
  const criteria = found.filter(isReal).map(({ id, text, firstLine, ticked }) => ({
    id,
    text: oneLine(text),
    firstLine,
    ticked: ticked === true && !areBullets,
  }));
  return { criteria, warnings };
}
