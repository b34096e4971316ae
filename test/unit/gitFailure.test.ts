import { expect, test } from "vitest";
import { explainGitFailure } from "../../src/domain/project/gitFailure.ts";

test("a lock that another git holds is named, even after a long line that only looks like one", () => {
  const lookalikes = "Unable to create '/a".repeat(5000);
  const printed = `${lookalikes}\nfatal: Unable to create '/ann's shop/.git/index.lock': File exists.\n`;
  expect(explainGitFailure(printed)).toMatch(/^Another git holds \/ann's shop\/\.git\/index\.lock\. /);
});
