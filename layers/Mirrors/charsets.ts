import { createTerminal } from "./createTerminal.ts";
import { type Charset, type Core, coreOf } from "./xtermInternals.ts";

const DESIGNATORS = "0A4CRQKYEZH=";
const SLOT_INTRODUCERS = ["(", ")", "*", "+"];
const SLOT_SHIFTS = ["\x0f", "\x0e", "\x1bn", "\x1bo"];

let designators: Map<Charset, string> | undefined;

/** xterm keeps the table that a designator chose, not the letter, so each letter is tried once. */
function designatorOf(charset: Charset): string {
  if (charset === undefined) {
    return "B";
  }

  if (designators === undefined) {
    designators = new Map();
    const probe = createTerminal({ columns: 2, rows: 1 }, 0);
    for (const letter of DESIGNATORS) {
      coreOf(probe)._inputHandler.parse(`\x1b(${letter}`);
      designators.set(coreOf(probe)._charsetService.charset, letter);
    }
    probe.dispose();
  }
  return designators.get(charset) ?? "B";
}

export function designate(slot: number, charset: Charset): string {
  return `\x1b${SLOT_INTRODUCERS[slot]}${designatorOf(charset)}`;
}

/** The sequences that select the terminal's character sets, line drawing among them. */
export function describeCharsets(core: Core): string {
  const { charset: active, glevel, _charsets: slots } = core._charsetService;
  const designations = SLOT_INTRODUCERS.map((_, slot) =>
    designate(slot, slot === glevel ? active : slots[slot]),
  );
  return designations.join("") + SLOT_SHIFTS[glevel];
}
