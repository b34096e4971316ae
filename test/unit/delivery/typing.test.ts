import fc from "fast-check";
import { expect, test } from "vitest";
import { agents } from "../../../src/agents/list.ts";
import { cleanBrief, LEAD_IN, planPastes } from "../../../src/domain/delivery/typing.ts";

const typists = agents.filter(({ typing }) => typing !== undefined);
const fragments = [
  "\x1b[201~",
  "\x1b",
  "[201~",
  "\x9b201~",
  "\r\n",
  "\r",
  "\n\n\n",
  "\t",
  " ",
  "!",
  "/",
  "@a",
  "\\",
];
const awkward = fc.constantFrom(
  ...fragments,
  "exit",
  "🚀".repeat(400),
  "\ud83d",
  "e\u0301",
  "word ".repeat(200),
);
const briefs = fc
  .array(fc.oneof(awkward, fc.string({ unit: "binary" })), { maxLength: 12 })
  .map((parts) => cleanBrief(parts.join("")))
  .filter((brief) => brief !== "");

const contentOf = (step: string) => /^\x7f?\x1b\[200~(.*)\x1b\[201~$/s.exec(step)[1].replaceAll("\r", "\n");

test.each(typists)("the pastes for $name add up to the brief, and hold no key", ({ typing }) => {
  const property = fc.property(briefs, (brief) => {
    const { opening, steps } = planPastes(brief, typing);
    const pastes = [...(steps[0]?.startsWith("\x7f") ? [] : [opening]), ...steps.map(contentOf)];
    const whole = pastes.join("");

    expect([brief, `${LEAD_IN}${brief}`]).toContain(whole.trimEnd());
    expect(whole).not.toMatch(/^[!/\s]|[\x00-\x08\x0b-\x1f\x7f-\x9f]|@\S*$|\\$/);
    expect(opening).toMatch(/^[a-z]$/i);
    for (const paste of pastes) {
      expect(paste.isWellFormed()).toBe(true);
      expect(paste.length).toBeLessThanOrEqual(typing.largestPlainPaste?.characters ?? paste.length);
      expect(paste.split("\n").length).toBeLessThanOrEqual(typing.largestPlainPaste?.lines ?? whole.length);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

test("a brief too long for small pastes replaces its opening, and goes in whole", () => {
  const brief = "line\n".repeat(1000).trim();
  expect(planPastes(brief, { command: /^!/, largestPlainPaste: { lines: 3, characters: 700 } })).toEqual({
    opening: "x",
    steps: [`\x7f\x1b[200~${brief.replaceAll("\n", "\r")}\x1b[201~`],
  });
});

test.each(agents)("$name claims to take briefs only if Ember can type them", (agent) => {
  expect(agent.capabilities.delivery.has).toBe(Boolean(agent.typing && agent.status.screen));
});
