/** Ways to spoil a good input. Each takes a size, so that one damage can be tried small and then large. */
import fc from "fast-check";

export interface Damage {
  /** Its cost depends on the size. */
  grows: boolean;
  apply(sample: string, size: number): string;
}

/** What some grammar of ours gives a meaning to, and what text is usually cut or matched wrongly at. */
const PIECES = [
  ..." \t\n\r\0\x07\x1b\x9b\u2028\ufeff\u0301\ud800漢😀a0.,:;/\\-_*#@=+%&|$?!~^'\"`<>()[]{}",
  ...["\r\n", " \n", "\n\n", "a ", "a/", "a.", "1.", "a:", "a\n", "- ", "> ", "# ", "**", "```", "../"],
  ...["[a](", "![", "<!--", "<a ", "${", "\x1b[", "\x1b]", "%zz", "http://", "- [ ] a\n"],
];
const ODD_WORDS = ["__proto__", "constructor", "-1", "1e999", "99999999999999999999", "NaN", "", "$&"];
const ODD_VALUES = [
  ...["null", "true", "0", "-1", "0.5", "1e308", "1e999", "[]", "{}", "[null]", "[[]]", '{"__proto__":1}'],
  '{"toString":1}',
  ...[...ODD_WORDS, "\0", "\ud800"].map((word) => JSON.stringify(word)),
];

const index = fc.nat({ max: 2 ** 30 });
const piece = fc.oneof(fc.constantFrom(...PIECES), fc.constantFrom(" ", "\n"));
const repeated = (unit: string, size: number) => unit.repeat(Math.ceil(size / Math.max(unit.length, 1)));
const nested = (size: number) => `${"[".repeat(size / 2)}${"]".repeat(size / 2)}`;

/** A place between two tokens, where a parser changes its state. */
function boundary(text: string, choice: number): number {
  const at = choice % (text.length + 1);
  return at + (/^\w*/.exec(text.slice(at, at + 40))?.[0].length ?? 0);
}

const splice = fc
  .tuple(
    index,
    fc.nat({ max: 12 }),
    fc.oneof(piece, fc.constantFrom(...ODD_WORDS), fc.string({ unit: "binary" })),
  )
  .map(([choice, removed, added]) => (text: string) => {
    const at = boundary(text, choice);
    return text.slice(0, at) + added + text.slice(at + removed);
  });

const swapWord = fc.tuple(index, fc.constantFrom(...ODD_WORDS)).map(([choice, word]) => (text: string) => {
  const words = [...text.matchAll(/\w+/g)];
  const found = words[choice % words.length];
  return found ? text.slice(0, found.index) + word + text.slice(found.index + found[0].length) : word;
});

/** A count that a few bytes can name, and that must not become as much work or memory. */
const swapNumber = fc
  .tuple(index, fc.constantFrom("0", "65535", "2147483647"))
  .map(([choice, count]) => (text: string) => {
    const numbers = [...text.matchAll(/\d+/g)];
    const found = numbers[choice % numbers.length];
    return found ? text.slice(0, found.index) + count + text.slice(found.index + found[0].length) : text;
  });

const cut = index.map((choice) => (text: string) => text.slice(0, choice % (text.length + 1)));

const mutation = fc
  .array(fc.oneof(splice, swapWord, swapNumber, cut), { minLength: 1, maxLength: 4 })
  .map((steps) => ({
    grows: false,
    apply: (sample: string) => steps.reduce((text, step) => step(text), sample),
  }));

const generated = fc
  .array(fc.oneof(piece, fc.constantFrom(...ODD_WORDS)), { maxLength: 40 })
  .map((pieces) => ({ grows: false, apply: () => pieces.join("") }));

/** A long run of one thing, and then something that makes a greedy match fail. */
const run = fc
  .tuple(
    index,
    fc.oneof({ weight: 2, arbitrary: piece }, fc.integer({ min: 1, max: 24 }), fc.constant("line")),
    fc.constantFrom("", "", "x", "\u2028x", "\0"),
    fc.boolean(),
  )
  .map(([choice, what, spoiler, keepsRest]) => ({
    grows: true,
    apply(sample: string, size: number) {
      let at = boundary(sample, choice);
      let unit = typeof what === "number" ? sample.slice(Math.max(0, at - what), at) : what;
      if (what === "line") {
        at = sample.lastIndexOf("\n", at - 1) + 1;
        unit = `${sample.slice(at).split("\n", 1)[0]}\n`;
      }
      return sample.slice(0, at) + repeated(unit, size) + spoiler + (keepsRest ? sample.slice(at) : "");
    },
  }));

export const textDamage: fc.Arbitrary<Damage> = fc.oneof(mutation, generated, { weight: 4, arbitrary: run });

/** Every value in a parsed record, as its holder and its key. */
function slotsOf(holder): Array<[object, string]> {
  return Object.entries(holder).flatMap(([key, value]) => [
    [holder, key],
    ...(typeof value === "object" && value !== null ? slotsOf(value) : []),
  ]);
}

const HOLE = "\u{10ffff}hole";

/** `replace` gives the JSON to put in the place of one value of one line, or nothing to remove it. */
function inOneValue(grows: boolean, replace: fc.Arbitrary<(value, size: number) => string | undefined>) {
  return fc.tuple(index, index, replace).map(([lineChoice, slotChoice, replacement]) => ({
    grows,
    apply(sample: string, size: number) {
      const lines = sample.trimEnd().split("\n");
      const root = [JSON.parse(lines[lineChoice % lines.length])];
      const all = slotsOf(root);
      const long = all.filter(
        ([holder, key]) => typeof holder[key] === "string" || Array.isArray(holder[key]),
      );
      const slots = grows && long.length > 0 ? long : all;
      const [holder, key] = slots[slotChoice % slots.length];
      const json = replacement(holder[key], size);
      holder[key] = json === undefined ? undefined : HOLE;
      const line = (JSON.stringify(root[0]) ?? "").replace(JSON.stringify(HOLE), () => json);
      return lines.with(lineChoice % lines.length, line).join("\n");
    },
  }));
}

const longValue = run.map((damage) => (value, size: number) => {
  if (!Array.isArray(value)) {
    return JSON.stringify(damage.apply(String(value), size));
  }
  return `[${repeated(`${JSON.stringify(value[0] ?? null)},`, size)}null]`.replace(/,null\]$/, "]");
});

const reordered = fc.tuple(index, index, fc.boolean()).map(([from, to, keeps]) => ({
  grows: false,
  apply(sample: string) {
    const lines = sample.trimEnd().split("\n");
    const moved = lines[from % lines.length];
    const rest = keeps ? lines : lines.toSpliced(from % lines.length, 1);
    return rest.toSpliced(to % lines.length, 0, moved).join("\n");
  },
}));

/** For one JSON value a line. Most of it is still JSON, and so gets past `JSON.parse` to our own code. */
export const recordDamage: fc.Arbitrary<Damage> = fc.oneof(
  {
    weight: 6,
    arbitrary: inOneValue(
      false,
      fc.constantFrom(...ODD_VALUES, undefined).map((json) => () => json),
    ),
  },
  { weight: 5, arbitrary: inOneValue(true, longValue) },
  inOneValue(
    false,
    fc.constant(() => nested(20_000)),
  ),
  inOneValue(
    false,
    mutation.map((damage) => (value) => JSON.stringify(damage.apply(String(value)))),
  ),
  reordered,
  mutation,
);
