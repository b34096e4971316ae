// The tables that say which test covers what stay true.
import { expect, test } from "vitest";
import { limits } from "../../src/domain/limits.ts";
import { cutsByRule } from "../faults/limits/cuts.ts";
import { cutsInHost } from "../faults/limits/cutsInHost.ts";
import { refusalsInProcess } from "../faults/limits/inProcess.ts";
import { cutsInWindow } from "../faults/limits/inWindow.ts";
import { notTried, testedWithFeature } from "../faults/limits/others.ts";
import { refusalsByCli } from "../faults/limits/throughCli.ts";
import { waitsInHost } from "../faults/limits/waits.ts";
import { pitfalls } from "../pitfalls.ts";
import { titlesIn, untested } from "../support/testTitles.ts";

test("each pitfall names tests, and they are there", () => {
  expect(Object.keys(pitfalls).filter((fault) => pitfalls[fault].length === 0)).toEqual([]);
  expect(untested(Object.values(pitfalls).flat())).toEqual([]);
});

test("each limit has one row in test/faults/limits", () => {
  const tables = [refusalsByCli, refusalsInProcess, cutsByRule, cutsInHost, cutsInWindow, waitsInHost];
  const tested = [...tables, testedWithFeature].flatMap(Object.keys);
  expect([...tested, ...notTried].sort()).toEqual(Object.keys(limits).sort());
  expect(notTried.filter((name) => !/(Seconds|Minutes)$/.test(name))).toEqual([]);
  expect(untested(Object.values(testedWithFeature))).toEqual([]);
});

test("a title counts only where a test runs under it", () => {
  const source = `it("a", f); test.skipIf(b).for([])("b", f); it.skip("c", f); describe("d", f); // it("e", f)`;
  expect(titlesIn(source)).toEqual(["a", "b"]);
  expect(untested(["no test is called this"])).toHaveLength(1);
});
