/** One PRD's criteria as its file has them now, with the progress that still holds. */
import type { WrittenCriterion } from "../prd/criteria.ts";
import { idKey, padded } from "../prd/ids.ts";
import { withoutEmphasis } from "../prd/marks.ts";
import type { Criterion } from "../state.ts";

export type Change = "added" | "reopened" | "reworded" | "ticked" | "moved" | "none";

export interface Carried {
  readonly criterion: Criterion;
  readonly change: Change;
}

/** Wrapping, emphasis, curled quotes and a final full stop change no meaning. */
function wording(text: string): string {
  return withoutEmphasis(text.normalize("NFC").replace(/(?<=\s)\*(?=\s)|(?<=\d)\*(?=\d)/g, "×"))
    .replace(/\s+/g, " ")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/^[:–—-] |\.$/g, "");
}

function saysTheSame(earlier: Criterion, written: WrittenCriterion): boolean {
  // Another tool's state has no `ticked`, and may hold only the first line of a wrapped criterion.
  const texts = earlier.ticked === undefined ? [written.text, written.firstLine] : [written.text];
  return texts.map(wording).includes(wording(earlier.text));
}

/**
 * A criterion with no id keeps the one that its words had, so a line added above it reopens nothing.
 * New words take the next free number.
 */
function idsFor(
  written: ReadonlyArray<WrittenCriterion>,
  earlier: ReadonlyArray<Criterion>,
): ReadonlyArray<string> {
  const spellings = new Map(earlier.map(({ id }) => [idKey(id), id]));
  const byWording = Map.groupBy(earlier, ({ text }) => wording(text));
  const taken = new Set(written.flatMap(({ id }) => (id === null ? [] : idKey(id))));
  const isFree = (id: string): boolean => !taken.has(idKey(id));

  const known = written.map(({ id, text }) => {
    const found = id ?? byWording.get(wording(text))?.find((criterion) => isFree(criterion.id))?.id;
    if (found !== undefined) {
      taken.add(idKey(found));
    }
    return found;
  });

  let number = 0;
  return known.map((found) => {
    let id = found;
    while (id === undefined) {
      const next = `AC-${padded(++number)}`;
      id = isFree(next) ? next : undefined;
    }
    taken.add(idKey(id));
    number = Number(/^AC-(\d+)$/.exec(id)?.[1] ?? number);
    return spellings.get(idKey(id)) ?? id;
  });
}

export function opened({ receipt: _, ...criterion }: Criterion): Criterion {
  return { ...criterion, status: "pending", completedAt: null, completedBySlice: null };
}

interface Moment {
  readonly now: string;
  /** False while a run is unfinished, since a new tick may be its agent's. */
  readonly believesTicks: boolean;
}

/** `own` had its id, and `before` is the one whose progress it takes. */
function carry(
  id: string,
  written: WrittenCriterion,
  { own, before }: Readonly<Record<"own" | "before", Criterion | undefined>>,
  moment: Moment,
): Carried {
  const wasTicked = (before ?? own)?.ticked === true;
  const isDoubted =
    written.ticked && !wasTicked && (!moment.believesTicks || (before ?? own)?.doubted === true);
  const ticked = written.ticked && !isDoubted;
  const blank: Criterion = { id, text: "", status: "pending", completedAt: null, completedBySlice: null };
  const { doubted: _, ...kept } = before ?? opened(own ?? blank);
  const criterion = { ...kept, id, text: written.text, ticked, ...(isDoubted && { doubted: true }) };

  if (ticked && criterion.status !== "done") {
    return { criterion: { ...opened(criterion), status: "done", completedAt: moment.now }, change: "ticked" };
  }
  if (before === undefined) {
    const edited = own?.status === "pending" ? "reworded" : "reopened";
    return { criterion, change: own === undefined ? "added" : edited };
  }
  if (wasTicked && !ticked) {
    return { criterion: opened(criterion), change: "reopened" };
  }
  return { criterion, change: before === own ? "none" : "moved" };
}

export function carryCriteria(
  written: ReadonlyArray<WrittenCriterion>,
  earlier: ReadonlyArray<Criterion>,
  moment: Moment,
): ReadonlyArray<Carried> {
  const ids = idsFor(written, earlier);
  const byId = new Map(earlier.map((criterion) => [criterion.id, criterion]));
  const kept = written.map((criterion, index) => {
    const own = byId.get(ids[index] as string);
    return own !== undefined && saysTheSame(own, criterion) ? own : undefined;
  });

  // Each story of a PRD may end in "The tests pass". One that is done makes only one done.
  const unclaimed = new Set(
    earlier.filter((criterion) => criterion.status === "done" && !kept.includes(criterion)),
  );
  return written.map((criterion, index) => {
    const id = ids[index] as string;
    const before = kept[index] ?? [...unclaimed].find((other) => saysTheSame(other, criterion));
    if (before !== undefined) {
      unclaimed.delete(before);
    }
    return carry(id, criterion, { own: byId.get(id), before }, moment);
  });
}
