/** The checkbox and the id that an entry of a list may carry, in either order. */
import { padded } from "./ids.ts";

export interface Marked {
  /** Null with no checkbox. */
  readonly ticked: boolean | null;
  /** It starts with a tick that is in no box, which may be only a bullet. */
  readonly hasBareTick?: boolean;
  /** As in `AC-001`, however it was written. */
  readonly id: string | null;
  readonly text: string;
}

const BOX = /^(?:\[ ?([xX✓✔хХ]|[-~/?_]?) ?\](?![(])|([☐☑☒✅✔✓⬜□])\ufe0f?)\s*/u;
const TICKS = /[xX✓✔хХ☑☒✅]/u;
const BARE_TICK = /^\s*[✅✔✓]/u;

/** Cyrillic А and С look the same, and a Russian keyboard has them. */
const ID = String.raw`(?<prefix>[AaАа][CcСс]|\p{Lu}{1,5})(?<joint>[-‐‑–_.# ]?#?)(?<number>\d{1,6})(?<part>(?:\.\d+)*[a-z]?)`;
const LEADING_ID = new RegExp(
  String.raw`^(?<before>[*_\x60[(]{0,4})${ID}(?![\p{L}\d]|-[\p{L}\d])(?<after>[*_\x60\])]{0,4}(?:[:：.](?:[*_]{1,3}(?=\s|$))?)?)\s*(?:[-–—:：]+\s+|[–—:：])?`,
  "u",
);
const TRAILING_ID = /\s[*_]*[[(](AC[-_ ]?\d{1,6})[\])][*_]*$/i;

const KNOWN_PREFIXES = /^(?:FR|NFR|REQ|US|SC|TC|CR|CA|AK|КП)$/;

function prefixOf(written: string): string {
  return /^[AaАа][CcСс]$/.test(written) ? "AC" : written;
}

function withoutBox(text: string): { ticked: boolean | null; text: string } {
  const [whole, inside, symbol] = BOX.exec(text) ?? [];
  return whole === undefined
    ? { ticked: null, text }
    : { ticked: TICKS.test(inside ?? symbol ?? ""), text: text.slice(whole.length) };
}

/**
 * The prefix that numbers a list, as in R1, R2. `UTF-8` and `S3` start sentences too, so all entries must
 * have it, and count from one.
 */
export function sharedPrefix(texts: ReadonlyArray<string>): string | undefined {
  const ids = texts.map((text) => LEADING_ID.exec(withoutBox(text).text)?.groups);
  const prefix = ids[0]?.prefix;
  const isShared = ids.length > 1 && ids.every((id) => id?.prefix === prefix);
  return isShared && Number(ids[0]?.number) === 1 ? prefix : undefined;
}

function withoutId(text: string, listPrefix: string | undefined): { id: string | null; text: string } {
  const match = LEADING_ID.exec(text);
  const { before = "", prefix: written = "", joint, number = "", part, after = "" } = match?.groups ?? {};
  const prefix = prefixOf(written);
  const isNumbered = joint === "-" && (KNOWN_PREFIXES.test(prefix) || /^0\d\d/.test(number));
  if (match === null || !(prefix === "AC" || prefix === listPrefix || isNumbered)) {
    return { id: null, text };
  }

  // Bold that opens before the id may close further on, as in `**AC-1: Expiry** A link expires`.
  const emphasis = /^[*_]+/.exec(before)?.[0];
  const rest = text.slice(match[0].length);
  const isOpen = emphasis !== undefined && !after.includes(emphasis);
  return {
    id: part?.startsWith(".") ? `${prefix}-${number}${part}` : `${prefix}-${padded(number)}${part}`,
    text: isOpen ? rest.replace(emphasis, "") : rest,
  };
}

export function readMarks(written: string, listPrefix?: string): Marked {
  const boxed = withoutBox(written.replace(/\s+/g, " ").trim());
  // Some strike out what they tick.
  const named = withoutId(boxed.ticked ? boxed.text.replace(/~~([^~]+)~~$/, "$1") : boxed.text, listPrefix);
  const { ticked, text } = boxed.ticked === null ? withoutBox(named.text) : { ...boxed, text: named.text };

  const marks = { ticked, ...(BARE_TICK.test(written) && { hasBareTick: true }) };
  const trailing = named.id === null ? TRAILING_ID.exec(text) : null;
  return trailing === null
    ? { ...marks, id: named.id, text: text.trim() }
    : {
        ...marks,
        id: withoutId(trailing[1] ?? "", undefined).id,
        text: text.slice(0, trailing.index).trim(),
      };
}

export function isCriterionId(id: string | null): boolean {
  return id?.startsWith("AC-") ?? false;
}

export function withoutEmphasis(text: string): string {
  return text.replace(/\*+|`|(?<![\p{L}\d])_+|_{1,3}(?![\p{L}\d])/gu, "").trim();
}
