import { expect, it } from "vitest";
import { nextStep } from "../../../src/domain/loop/present.ts";

it("does not say that all is done while a PRD has no criteria", () => {
  const finished = { done: 2, total: 2, criteria: [] };
  const status = { loop: null, faults: [], next: null, prds: [finished] };
  expect(nextStep(status)).toBe("All is done.");
  expect(nextStep({ ...status, prds: [finished, { done: 0, total: 0, criteria: [] }] })).toMatch(/has none/);
});
