import { expect, test } from "vitest";
import { findOption } from "../../../src/domain/delivery/inbox.ts";

const PERMISSION = ["Yes", "Yes, and do not ask again", "No, and say why"];

test.each([
  [PERMISSION, "2", 1],
  [PERMISSION, " YES ", 0],
  [PERMISSION, "no", 2],
  [["2", "4", "8"], "8", 2],
  [["2", "4", "8"], "#2", 1],
  [["1", "2"], "2", 1],
])("among %j, %j is option %i", (options, given, index) => {
  expect(findOption(options, given)).toMatchObject({ success: index });
});

test.each([
  [PERMISSION, "0", "no option"],
  [PERMISSION, "4", "no option"],
  [PERMISSION, "", "no option"],
  [PERMISSION, "y", "several"],
  [["2", "4", "8"], "2", "several"],
  [["30 days", "60 days"], "3", "no option"],
])("among %j, %j is refused", (options, given, problem) => {
  expect(findOption(options, given).failure).toContain(problem);
});
