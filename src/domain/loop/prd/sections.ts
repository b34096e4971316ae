/** Sorts a PRD's blocks under their headings, and under the lines that serve as headings. */
import type { Block, ListItem } from "./blocks.ts";
import { type Entry, entriesOf, namesCriteria, rowEntries } from "./entries.ts";
import { isField } from "./fields.ts";
import { isLabel, type Topic, topicOf } from "./headings.ts";
import { isCriterionId, readMarks, withoutEmphasis } from "./marks.ts";

export interface Section {
  readonly heading: string;
  /** Its own, or else that of the section that holds it. */
  readonly topic: Topic;
  /** Its heading has the topic, and is not merely under one that does. */
  readonly namesTopic: boolean;
  readonly level: number;
  readonly entries: Entry[];
  /** Paragraphs, as their lines. */
  readonly prose: ReadonlyArray<string>[];
}

/** Below every real heading. */
const LABEL_LEVEL = 7;

class Outline {
  readonly sections: Section[] = [];
  private path: Section[] = [];
  /** A heading that is itself a criterion. What stands under it gives its details. */
  private headed: { level: number; children: Entry[] } | undefined;

  constructor() {
    this.open("", 0, "other");
  }

  private get current(): Section {
    return this.path.at(-1) as Section;
  }

  private open(heading: string, level: number, own: Topic): void {
    this.path = this.path.filter((section) => section.level < level);
    const outer = this.path.at(-1)?.topic ?? "other";
    const inherits = own === "other" || outer === "excluded" || (outer === "criteria" && !isApart(own));
    const topic = inherits ? outer : own;
    const section = {
      heading: withoutEmphasis(heading),
      topic,
      namesTopic: !inherits,
      level,
      entries: [],
      prose: [],
    };
    this.path.push(section);
    this.sections.push(section);
  }

  /** A label stands under the label "Acceptance criteria:", and beside any other. */
  private openLabel(label: string): void {
    const topic = topicOf(label);
    const isUnderCriteria = this.path.some(
      (section) => section.level === LABEL_LEVEL && section.namesTopic && section.topic === "criteria",
    );
    const isInner = isUnderCriteria && (topic === "other" || isApart(topic));
    this.open(label, isInner ? LABEL_LEVEL + 1 : LABEL_LEVEL, topic);
  }

  private add(entries: ReadonlyArray<Entry>): void {
    for (const entry of entries) {
      (this.headed?.children ?? this.current.entries).push(entry);
    }
  }

  heading(text: string, level: number, isTitle: boolean): void {
    if (this.headed !== undefined && level > this.headed.level && readMarks(text).id === null) {
      return;
    }
    this.headed = undefined;
    const marked = readMarks(text);
    if (isCriterionId(marked.id) || (marked.ticked !== null && text.startsWith("["))) {
      const children: Entry[] = [];
      this.open("", level, "other");
      this.add([{ ...marked, firstLine: marked.text, children }]);
      this.headed = { level, children };
    } else {
      // A title such as "Release notes" or "Questions" says nothing of what is under it.
      const topic = topicOf(text);
      this.open(text, level, isTitle && isApart(topic) ? "other" : topic);
    }
  }

  paragraph(lines: ReadonlyArray<string>, isQuoted: boolean): void {
    if (this.headed !== undefined) {
      this.add(entriesOf([{ lines, children: [] }]).map((entry) => ({ ...entry, id: null })));
      return;
    }

    const runs: string[][] = [];
    for (const [index, line] of lines.entries()) {
      const isAtEdge = index === 0 || index === lines.length - 1;
      const previous = runs.at(-1);
      const isInCriterion = startsWithId(previous?.[0] ?? "");
      if (startsWithId(line) || previous === undefined) {
        runs.push([line]);
      } else if (
        !isInCriterion &&
        ((isAtEdge && isLabel(line)) || (index === 1 && opensTopic(lines[0] ?? "")))
      ) {
        runs.push([line]);
      } else {
        previous.push(line);
      }
    }

    for (const run of runs) {
      const [first = ""] = run;
      if (startsWithId(first)) {
        this.add(entriesOf([{ lines: run, children: [] }]));
      } else if (run.length === 1 && isLabel(first)) {
        this.openLabel(first);
      } else if (!isQuoted) {
        this.current.prose.push(run.filter((line) => !isField(line)));
      }
    }
  }

  list(items: ReadonlyArray<ListItem>, followsParagraph: boolean): void {
    const entries = entriesOf(items.filter(({ lines }) => !isField(lines[0] ?? "")));
    const siblings = this.current.entries;
    const last = siblings.at(-1);
    const isUnmarked = entries.every(({ id }) => id === null);
    if (
      this.headed === undefined &&
      followsParagraph &&
      last?.id &&
      this.current.prose.length === 0 &&
      isUnmarked
    ) {
      siblings[siblings.length - 1] = { ...last, children: entries };
      return;
    }
    for (const entry of entries) {
      this.add(this.withoutLabelled([entry]));
    }
  }

  /** An item such as "Acceptance criteria:" heads the items under it, at any depth. */
  private withoutLabelled(entries: ReadonlyArray<Entry>): ReadonlyArray<Entry> {
    return entries.flatMap((entry) => {
      const isHead =
        entry.id === null && entry.ticked === null && entry.children.length > 0 && opensTopic(entry.text);
      const topic = isHead ? topicOf(entry.text) : "other";
      if (topic !== "excluded" && (topic !== "criteria" || this.current.topic === "criteria")) {
        return [{ ...entry, children: this.withoutLabelled(entry.children) }];
      }
      this.aside(entry.text, topic, entry.children);
      return [];
    });
  }

  /** A section that ends where it starts, so that the one around it goes on. */
  private aside(heading: string, topic: Topic, entries: ReadonlyArray<Entry>): void {
    const within = this.current.topic === "excluded" ? "excluded" : topic;
    this.sections.push({
      heading,
      topic: within,
      namesTopic: true,
      level: LABEL_LEVEL,
      entries: [...entries],
      prose: [],
    });
  }

  table(rows: ReadonlyArray<ReadonlyArray<string>>): void {
    const entries = rowEntries(rows);
    const { topic, entries: listed } = this.current;
    const isNamed = namesCriteria(rows[0] ?? []);
    if (this.headed !== undefined) {
      return;
    }
    // A table beside a list holds its examples, unless it says otherwise.
    const hasIds = entries.some(({ id }) => id !== null);
    if (hasIds || (topic !== "other" && listed.length === 0) || (isNamed && topic === "criteria")) {
      this.add(entries);
    } else if (isNamed && topic === "other") {
      this.aside(this.current.heading, "requirements", entries);
    }
  }
}

function isApart(topic: Topic): boolean {
  return topic === "excluded" || topic === "aside";
}

function opensTopic(line: string): boolean {
  return isLabel(line) && topicOf(line) !== "other";
}

/** Prose about a criterion, such as "AC-002 and AC-003 need a mock", goes on in lower case. */
function startsWithId(line: string): boolean {
  const { id, text } = readMarks(line);
  return id !== null && !isMention(line, text);
}

function isMention(line: string, text: string): boolean {
  return /^[\p{Ll},&]/u.test(text) && /\d\s*$/.test(line.slice(0, line.length - text.length));
}

export function readSections(blocks: ReadonlyArray<Block>): ReadonlyArray<Section> {
  const outline = new Outline();
  const title = blocks.find(({ kind }) => kind === "heading");
  for (const [index, block] of blocks.entries()) {
    const before = blocks[index - 1];
    switch (block.kind) {
      case "heading":
        outline.heading(block.text, block.level, block === title && (block.level === 1 || index === 0));
        break;
      case "paragraph":
        outline.paragraph(block.lines, block.isQuoted);
        break;
      case "list":
        outline.list(block.items, before?.kind === "paragraph" && before.lines.some(startsWithId));
        break;
      case "table":
        outline.table(block.rows);
        break;
      case "unclosedFence":
        break;
    }
  }
  return outline.sections;
}
