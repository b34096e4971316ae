import { expect, it } from "vitest";
import { promptForKeys } from "../../../src/domain/permission/keys.ts";

it.each([
  { submitted: false, now: 150, prompt: "draft" },
  { submitted: true, now: 150, prompt: "busy" },
  { submitted: true, now: 5000, prompt: "draft" },
])("a draft is $prompt for keys at $now ms, with Enter pressed: $submitted", ({ submitted, now, prompt }) => {
  const tracker = { prompt: "draft", facts: { traffic: { submitted, inputAt: 0 } } };
  expect(promptForKeys(tracker, now)).toBe(prompt);
});
