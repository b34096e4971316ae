/** Joins two edits of one text. It adds no markers: where they collide, both versions are kept, as lines. */
import { diff3Merge } from "node-diff3";
import { sharedEnds } from "../text/sharedEnds.ts";

type Lines = ReadonlyArray<string>;

export interface Merged {
  readonly text: string;
  readonly collided: boolean;
}

/** Past this, a collision is not looked into word by word, which would hold up typing. */
const MOST_WORDS = 20_000;

/** Where `part` stands whole in `lines`, or -1. */
function positionOf(part: Lines, lines: Lines): number {
  const joined = `\n${lines.join("\n")}\n`;
  const index = joined.indexOf(`\n${part.join("\n")}\n`);
  return index < 0 ? -1 : joined.slice(0, index).split("\n").length - 1;
}

/** If `added` only puts lines around the base, the other edit takes the base's place among them. */
function withinAddition(edited: Lines, base: Lines, added: Lines): Lines | undefined {
  // An empty last line is the end of the text, which an append pushes down.
  const isAppend = base.join("\n") === "" && added.at(-1) === "";
  const start = base.length === 0 ? -1 : isAppend ? added.length - 1 : positionOf(base, added);
  return start < 0 ? undefined : [...added.slice(0, start), ...edited, ...added.slice(start + base.length)];
}

function mergeWords(mine: Lines, base: Lines, theirs: Lines): Lines | undefined {
  const wordsOf = (lines: Lines) => lines.join("\n").split(/(\n|[ \t]+)/);
  const words = [wordsOf(mine), wordsOf(base), wordsOf(theirs)] as const;
  if (
    [mine, base, theirs].some(({ length }) => length === 0) ||
    words.some(({ length }) => length > MOST_WORDS)
  ) {
    return undefined;
  }

  const regions = diff3Merge(...words);
  if (regions.some(({ conflict }) => conflict)) {
    return undefined;
  }
  const merged = regions.flatMap(({ ok = [] }) => ok).join("");
  return merged.split("\n");
}

/** Mine, then theirs. Lines that both start or end with stand once. */
function keepBoth(mine: Lines, theirs: Lines): Lines {
  const { head, tail } = sharedEnds(mine, theirs);
  return [...mine.slice(0, mine.length - tail), ...theirs.slice(head)];
}

/** All three have line feeds only. */
export function mergeEdits(base: string, mine: string, theirs: string): Merged {
  if (mine === base || mine === theirs) {
    return { text: theirs, collided: false };
  }
  if (theirs === base) {
    return { text: mine, collided: false };
  }

  let collided = false;
  const regions = diff3Merge(mine.split("\n"), base.split("\n"), theirs.split("\n"));
  const lines = regions.flatMap(({ ok = [], conflict }) => {
    if (conflict === undefined) {
      return ok;
    }
    const { a: myLines, o: baseLines, b: theirLines } = conflict;
    const joined =
      withinAddition(myLines, baseLines, theirLines) ??
      withinAddition(theirLines, baseLines, myLines) ??
      mergeWords(myLines, baseLines, theirLines);
    collided ||= joined === undefined && [myLines, baseLines, theirLines].every(({ length }) => length > 0);
    return joined ?? keepBoth(myLines, theirLines);
  });
  return { text: lines.join("\n"), collided };
}
