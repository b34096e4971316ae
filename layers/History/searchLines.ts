import { createContext, Script } from "node:vm";
import type { MatchingLines } from "../../services/History.ts";
import { type HistorySource, withoutColors } from "../../src/domain/history/format.ts";
import type { Match, Matches } from "../../src/domain/history/search.ts";
import { limits } from "../../src/domain/limits.ts";
import { readLines } from "./readLines.ts";

/** On each side of the place that was asked for. */
const NEAR_MATCHES = 1000;

const EXCERPT_CHARACTERS = 200;
const EXCERPT_LEAD = 40;

const TOO_SLOW =
  `The search was stopped after ${limits.searchSeconds} seconds. ` +
  "Simplify the regular expression: a repeat inside a repeat, such as (a+)+, can take for ever.";

/** Nothing but a script's timeout can stop a regular expression from inside its own thread. */
const timed = { script: new Script("work()"), context: createContext({}) };

function withinTime(work: () => void): void {
  try {
    timed.script.runInContext(Object.assign(timed.context, { work }), {
      timeout: limits.searchSeconds * 1000,
    });
  } catch (error) {
    throw (error as { code?: string }).code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? new Error(TOO_SLOW) : error;
  }
}

/** Plain text is never stopped, however busy the machine is. */
function mayBacktrack({ source }: RegExp): boolean {
  return /[*+?{|]/.test(source.replace(/\\./g, ""));
}

function eachLine(source: HistorySource, pattern: RegExp, visit: (text: string, line: number) => void): void {
  for (const { firstLine, lines } of readLines(source)) {
    const plain = lines.map((text) => (text.includes("\x1b") ? withoutColors(text) : text));
    const work = () => {
      for (let index = 0; index < plain.length; index++) {
        visit(plain[index] as string, firstLine + index);
      }
    };
    if (mayBacktrack(pattern)) {
      withinTime(work);
    } else {
      work();
    }
  }
}

/** The next match that has any text, from the pattern's `lastIndex`. */
function nextMatch(pattern: RegExp, text: string): RegExpExecArray | null {
  let match = pattern.exec(text);
  while (match?.[0] === "") {
    pattern.lastIndex += (text.codePointAt(pattern.lastIndex) ?? 0) > 0xffff ? 2 : 1;
    match = pattern.exec(text);
  }
  return match;
}

/** Keeps only the last `count` of what it is given. */
function latest<Item>(count: number) {
  let items: Item[] = [];
  return {
    add(item: Item): void {
      items = items.length >= 2 * count ? items.slice(-count) : items;
      items.push(item);
    },
    items: () => items.slice(-count),
  };
}

export function matchesNear(source: HistorySource, pattern: RegExp, near: Omit<Match, "length">): Matches {
  const before = latest<Match>(NEAR_MATCHES);
  const after: Match[] = [];
  let countBefore = 0;
  let total = 0;

  eachLine(source, pattern, (text, line) => {
    for (let found = nextMatch(pattern, text); found !== null; found = nextMatch(pattern, text)) {
      const match = { line, start: found.index, length: found[0].length };
      total++;
      if (line < near.line || (line === near.line && match.start < near.start)) {
        countBefore++;
        before.add(match);
      } else if (after.length < NEAR_MATCHES) {
        after.push(match);
      }
    }
  });

  const kept = before.items();
  return { matches: [...kept, ...after], earlier: countBefore - kept.length, total };
}

function excerpt(hit: MatchingLines["lines"][number]): MatchingLines["lines"][number] {
  const from = hit.text.length <= EXCERPT_CHARACTERS ? 0 : Math.max(hit.start - EXCERPT_LEAD, 0);
  const text = hit.text.slice(from, from + EXCERPT_CHARACTERS).toWellFormed();
  const start = hit.start - from;
  return { line: hit.line, text, start, length: Math.min(hit.length, text.length - start) };
}

export function matchingLines(source: HistorySource, pattern: RegExp, limit: number): MatchingLines {
  const hits = latest<MatchingLines["lines"][number]>(limit);
  let total = 0;

  eachLine(source, pattern, (text, line) => {
    pattern.lastIndex = 0;
    const found = nextMatch(pattern, text);
    if (found !== null) {
      total++;
      hits.add({ line, text, start: found.index, length: found[0].length });
    }
  });
  return { lines: hits.items().reverse().map(excerpt), total };
}
