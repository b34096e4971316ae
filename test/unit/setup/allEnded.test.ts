import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { allEnded } from "../../../scripts/build/allEnded.ts";

test("a failed step of a build is told only once the others have stopped writing", async () => {
  let isWriting = true;
  const slow = nextTurn().then(() => {
    isWriting = false;
  });

  await expect(allEnded([slow, Promise.reject(new Error("No such file"))])).rejects.toThrow("No such file");
  expect(isWriting).toBe(false);
});
