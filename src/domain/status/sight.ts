// What an agent's title and screen show, steadied against frames that were sampled half drawn.
import { type Deadlines, NEVER } from "./deadlines.ts";
import type { TitleRules } from "./rules.ts";
import { isLive, type Reading, UNKNOWN } from "./screen/reading.ts";

/** A frame that is still doubtful after three more samples is not half drawn. */
const DOUBT_MILLISECONDS = 250;

export interface Sight {
  readonly title: string;
  readonly titleSays: "working" | "asking" | "resting" | null;
  /** The last reading that can be believed. */
  readonly reading: Reading;
  /** When the screen began to show this sort of thing: a dialog, a busy input box, a quiet one. */
  readonly since: number;
  readonly doubtful: { readonly reading: Reading; readonly since: number } | null;
  readonly sampledAt: number;
  /** When a dialog was last on the screen. */
  readonly dialogAt: number;
  readonly hasShownBox: boolean;
  /** The dialog came up by itself, so it is a question even if no rule knows it. */
  readonly unbidden: boolean;
}

export const NO_SIGHT: Sight = {
  title: "",
  titleSays: null,
  reading: UNKNOWN,
  since: NEVER,
  doubtful: null,
  sampledAt: NEVER,
  dialogAt: NEVER,
  hasShownBox: false,
  unbidden: false,
};

export function seeTitle(sight: Sight, title: string, rules: TitleRules = {}): Sight {
  const says = (["working", "asking", "resting"] as const).find((meaning) => rules[meaning]?.test(title));
  return { ...sight, title, titleSays: says ?? null };
}

export function showsActivity(reading: Reading): boolean {
  return reading.view === "composer" && reading.activity !== null;
}

function believe(sight: Sight, reading: Reading, now: number): Sight {
  const isSameSort =
    reading.view === sight.reading.view && showsActivity(reading) === showsActivity(sight.reading);
  const hadDialog = reading.view === "dialog" || sight.reading.view === "dialog";
  return {
    ...sight,
    reading,
    since: isSameSort ? sight.since : now,
    doubtful: null,
    hasShownBox: sight.hasShownBox || reading.view === "composer",
    dialogAt: hadDialog ? now : sight.dialogAt,
  };
}

/** Whether the screen shows a dialog that is certainly no menu of the user's. */
export function showsQuestion({ reading, unbidden }: Sight): boolean {
  return reading.view === "dialog" && (reading.kind !== null || unbidden);
}

export function seeScreen(sight: Sight, reading: Reading, isLeftAlone: boolean, now: number): Sight {
  const unbidden = sight.reading.view === "dialog" ? sight.unbidden : isLeftAlone;
  const sampled = { ...sight, sampledAt: now, unbidden };
  const isDoubtful = !isLive(reading) && !showsActivity(reading) && reading.view !== "farewell";
  const wasCertain = isLive(sight.reading) || showsActivity(sight.reading);
  if (isDoubtful && wasCertain) {
    return { ...sampled, doubtful: { reading, since: sight.doubtful?.since ?? now } };
  }
  return believe(sampled, reading, now);
}

export function settleSight(sight: Sight, time: Deadlines): Sight {
  const { doubtful } = sight;
  const isSettled = doubtful !== null && time.passed(doubtful.since + DOUBT_MILLISECONDS);
  return isSettled ? believe(sight, doubtful.reading, time.now) : sight;
}
