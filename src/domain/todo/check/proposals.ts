/** What an agent proposes after reading a source. It has read strangers' words, so Ember checks each one. */
import * as Schema from "effect/Schema";
import { text } from "../../commands/fields.ts";
import { limits } from "../../limits.ts";
import { oneLine } from "../../text/oneLine.ts";
import { type Item, readOutline, wordedItems } from "../outline.ts";
import { itemLine, spotAtEnd, withChanged, withInserted, without } from "../placing.ts";
import { isLink, type SourceId, splitOrigin, withOrigin } from "../sources.ts";
import { itemText, sameness } from "../words.ts";
import type { SourceReport } from "./report.ts";

const TITLE_CHARACTERS = 300;
const REFERENCE_CHARACTERS = 1000;
const REASON_CHARACTERS = 300;
/** An id has few spaces, if any. With them it could be sentences, which the page does not show. */
const SPACED_ID_CHARACTERS = 60;

/** A model reads these and a person sees nothing. Joiners and the emoji selector stand singly in real text. */
const UNSEEN = /\p{Default_Ignorable_Code_Point}+/gu;
const JOINER = /^(?:\ufe0f?[\u200c\u200d]|\ufe0f)$/;

export const Proposals = Schema.Struct({
  reached: Schema.Boolean.annotate({ description: "Whether you could read the source" }),
  problem: Schema.optionalKey(Schema.NullOr(text("What you could not read, and why"))),
  add: Schema.Array(
    Schema.Struct({
      text: text("One imperative line"),
      reference: text("The web address of the message or ticket, or else its id"),
    }),
  ),
  done: Schema.Array(
    Schema.Struct({
      item: text("An open item's text, exactly as listed"),
      why: text("What shows that it was dealt with"),
    }),
  ),
});
export type Proposals = typeof Proposals.Type;

export type Outcome = Pick<SourceReport, "added" | "ticked" | "skipped">;

export function reasonText(words: string): string {
  return oneLine(words, REASON_CHARACTERS);
}

/**
 * A Markdown viewer would fetch an image or render a tag, and so tell a stranger what the line holds. And
 * agents that have a shell read the list, so it may say nothing to them that its owner cannot see.
 */
function inert(words: string): string {
  const seen = oneLine(words.replace(UNSEEN, (run) => (JOINER.test(run) ? run : "")));
  return seen.replace(/\]\(/g, "] (").replace(/<(?=[!/a-z])/gi, "< ");
}

/** A link to a comment names the same issue. In a mailbox's links, the fragment is the message. */
function originKey(text: string): string | undefined {
  const { origin } = splitOrigin(text);
  const reference = origin?.source === "github" ? origin.reference.replace(/[#?].*/, "") : origin?.reference;
  return origin && `${origin.source} ${reference?.replace(/\/$/, "")}`;
}

function holds(items: ReadonlyArray<Item>, text: string): boolean {
  const [words, origin] = [sameness(text), originKey(text)];
  return items.some((item) => sameness(item.text) === words || originKey(item.text) === origin);
}

/** An item that came from one source is not another's to settle. */
export function concerns(source: SourceId, item: Item): boolean {
  return (splitOrigin(item.text).origin?.source ?? source) === source;
}

function tickProposed(list: string, source: SourceId, proposed: Proposals["done"]) {
  const ticked: Array<Outcome["ticked"][number]> = [];
  const skipped: Array<Outcome["skipped"][number]> = [];
  let text = list;
  for (const { item: words, why } of proposed) {
    const outline = readOutline(text);
    const open = wordedItems(outline).filter((item) => !item.done && concerns(source, item));
    const exact = open.filter((item) => item.text.trim() === words.trim());
    const [item, another] =
      exact.length > 0 ? exact : open.filter((item) => sameness(item.text) === sameness(words));
    if (item === undefined || another !== undefined) {
      const reason = item ? "several open items have these words" : "it is no open item of this source";
      skipped.push({ text: reasonText(words), why: reason });
      continue;
    }
    text = withChanged(outline, item, { done: true });
    ticked.push({ text: item.text.trim(), why: reasonText(why) });
  }
  return { text, ticked, skipped };
}

export function applyProposals(
  files: { readonly list: string; readonly archive: string },
  source: SourceId,
  proposals: Proposals,
): Outcome & { readonly list: string } {
  const { text: list, ticked, skipped } = tickProposed(files.list, source, proposals.done);
  const outline = readOutline(list);
  const archived = readOutline(files.archive).items;
  const added: string[] = [];

  function objectionTo(title: string, reference: string, text: string): string | undefined {
    const isScript = /^(javascript|data|file):/i.test(reference) && !isLink(reference);
    if (title === "" || reference === "" || reference.length > REFERENCE_CHARACTERS || isScript) {
      return "it lacks words or a usable source";
    }
    if (holds(archived, text)) {
      return "it is in the archive";
    }
    // One message may ask for two things, so within one check only the words count.
    const isRepeated = added.some((other) => sameness(other) === sameness(text));
    return isRepeated || holds(outline.items, text) ? "it is on the list" : undefined;
  }

  for (const proposal of proposals.add) {
    const title = oneLine(inert(splitOrigin(itemText(proposal.text)).title), TITLE_CHARACTERS);
    const given = inert(proposal.reference);
    const reference = /\s/.test(given) ? oneLine(given, SPACED_ID_CHARACTERS) : given;
    const text = withOrigin(title, { source, reference });
    const why = objectionTo(title, reference, text);
    if (why === undefined) {
      added.push(text);
    } else {
      skipped.push({ text: title, why });
    }
  }

  const spot = spotAtEnd(outline);
  const lines = added.map((text) => itemLine(spot, text));
  return {
    list: lines.length === 0 ? list : withInserted(outline, spot.line, lines),
    added,
    ticked,
    skipped,
  };
}

/** Why these proposals are not even looked at; undefined if they are. */
export function excessOf({ add, done }: Proposals): string | undefined {
  const count = add.length + done.length;
  return count > limits.todoProposals
    ? `The agent proposed ${count} changes, and at most ${limits.todoProposals} are taken from one source. None was made.`
    : undefined;
}

/** Takes a check's changes back. An item that someone has reworded, ticked or written under since is theirs, and stays. */
export function takeBack(list: string, outcomes: ReadonlyArray<Outcome>): { list: string; kept: number } {
  const result = { list, kept: 0 };
  for (const { text } of outcomes.flatMap(({ ticked }) => ticked)) {
    const outline = readOutline(result.list);
    const item = outline.items.findLast((item) => item.done && item.text.trim() === text);
    result.list = item ? withChanged(outline, item, { done: false }) : result.list;
    result.kept += item ? 0 : 1;
  }
  for (const text of outcomes.flatMap(({ added }) => added)) {
    const outline = readOutline(result.list);
    const item = outline.items.find(
      (item) => !item.done && item.text.trim() === text && item.end === item.line + 1,
    );
    result.list = item ? without(outline, [item]) : result.list;
    result.kept += item ? 0 : 1;
  }
  return result;
}
