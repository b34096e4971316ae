/** A timeline in words: Markdown for an export or a model, and plain lines for `ember read`. */

import { paragraphs } from "../text/paragraphs.ts";
import type { EndEntry, Entry, QuestionEntry, ToolEntry } from "./entry.ts";

const RETOLD_OUTPUT_CHARACTERS = 1000;
const READ_OUTPUT_LINES = 20;

function longestTicks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

function fenced(text: string, language = ""): string {
  const fence = "`".repeat(Math.max(3, longestTicks(text) + 1));
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

function code(text: string): string {
  const ticks = "`".repeat(longestTicks(text) + 1);
  return ticks.length === 1 ? `\`${text}\`` : `${ticks} ${text} ${ticks}`;
}

function quoted(text: string): string {
  return text.replace(/^/gm, "> ");
}

/** A reply that was stopped inside a code block must not swallow the rest. */
function withFencesClosed(text: string): string {
  let open = "";
  for (const [, fence = "", rest = ""] of text.matchAll(/^ {0,3}(`{3,}|~{3,})(.*)$/gm)) {
    if (open === "") {
      open = rest.includes("`") ? "" : fence;
    } else if (fence.startsWith(open) && rest.trim() === "") {
      open = "";
    }
  }
  return open === "" ? text.trimEnd() : `${text.trimEnd()}\n${open}`;
}

function verdictOf({ status, approval }: ToolEntry): string {
  if (approval?.status === "asked") {
    return " (waiting for approval)";
  }
  return status === "done" ? "" : ` (${[status, approval?.reason].filter(Boolean).join(": ")})`;
}

function endingOf({ outcome, error }: EndEntry): string {
  return { done: "", stopped: "The turn was stopped.", failed: `The turn failed. ${error ?? ""}` }[outcome];
}

function questionLines({ questions, answers, status }: QuestionEntry): string[] {
  return questions.flatMap(({ text, options }, index) => [
    text,
    ...options.map(({ label }, position) => `${position + 1}. ${label}`),
    "",
    `Answer: ${answers[index]?.join(", ") ?? `none (${status})`}`,
    "",
  ]);
}

function toolMarkdown(entry: ToolEntry): string {
  const { name, kind, subject, detail, edits = [] } = entry.tool;
  const isBlock = kind === "command" || subject.includes("\n");
  const parts = [
    `**${name}**${subject && !isBlock ? ` ${code(subject)}` : ""}${verdictOf(entry)}`,
    isBlock && fenced(subject, kind === "command" ? "sh" : ""),
    detail && fenced(detail),
    ...edits.flatMap(({ path, patch }) => [path !== subject && code(path), fenced(patch, "diff")]),
    entry.output.trim() !== "" && fenced(entry.output),
  ];
  return paragraphs(...parts);
}

/** Empty for an entry that has nothing to say. */
export function entryMarkdown(entry: Entry, agent: string): string {
  switch (entry.kind) {
    case "user": {
      const images = entry.images.map((_, index) => `*Image ${index + 1}*`);
      const parts = ["## You", withFencesClosed(entry.text), ...images, `## ${agent}`];
      return paragraphs(...parts);
    }
    case "text":
      return withFencesClosed(entry.text);
    case "thinking":
      return `<details><summary>Thinking</summary>\n\n${withFencesClosed(entry.text)}\n\n</details>`;
    case "tool":
      return toolMarkdown(entry);
    case "question":
      return quoted(questionLines(entry).join("\n").trimEnd());
    case "plan": {
      const heading = `### Plan (${entry.status}${entry.isEdited ? ", edited" : ""})`;
      const parts = [heading, withFencesClosed(entry.text), entry.comment && quoted(entry.comment)];
      return paragraphs(...parts);
    }
    case "notice":
      return quoted(entry.text);
    case "end":
      return entry.outcome === "done" ? "" : quoted(endingOf(entry));
  }
}

/** For a model, which has more use for what was said than for long output or old thoughts. */
export function retoldMarkdown(entry: Entry): string {
  if (entry.kind === "thinking" || entry.kind === "notice") {
    return "";
  }
  const isLong = entry.kind === "tool" && entry.output.length > RETOLD_OUTPUT_CHARACTERS;
  const told = isLong ? { ...entry, output: `${entry.output.slice(0, RETOLD_OUTPUT_CHARACTERS)}…` } : entry;
  return entryMarkdown(told, "Assistant").replace(/^## You\n/, "## User\n");
}

/** What `ember read` shows of an entry. */
export function entryText(entry: Entry): string {
  switch (entry.kind) {
    case "user":
      return quoted([entry.text, ...entry.images.map(() => "[image]")].join("\n").trim());
    case "thinking":
      return "";
    case "tool": {
      const output = entry.output.trimEnd().split("\n").slice(-READ_OUTPUT_LINES);
      const heading = `[${entry.tool.name}] ${entry.tool.subject}`.trimEnd() + verdictOf(entry);
      return [heading, ...output.map((line) => `  ${line}`)].join("\n").trimEnd();
    }
    case "question":
      return questionLines(entry).filter(Boolean).join("\n");
    case "plan":
      return `[Plan, ${entry.status}]\n${entry.text.trimEnd()}`;
    case "end":
      return endingOf(entry);
    default:
      return entry.text.trimEnd();
  }
}
