import { expect, test } from "vitest";
import { breaks, presentSurface, recordedSurface } from "../promises/surface.ts";

test("every command, flag, JSON field, tool, route, variable, exit code and setting is still there", async () => {
  const recorded = recordedSurface();
  expect(recorded.length).toBeGreaterThan(4000);
  expect(breaks(recorded, await presentSurface())).toEqual([]);
});

test("a loss or a new demand is a break, and an addition is none", () => {
  const recorded = ["ember a | exists", "ember a | gives .id: string", "ember a | requires --old"];
  const added = ["ember a | gives .more: string", "ember b | exists", "ember b | requires word 1"];
  expect(breaks(recorded, [...recorded.slice(0, 2), ...added])).toEqual([]);

  expect(
    breaks(recorded, ["ember a | exists", "ember a | gives .id: number", "ember a | requires --new"]),
  ).toEqual(["Gone: ember a | gives .id: string", "New: ember a | requires --new"]);
});

test("a field that could be counted on may not become null or absent, and a new one may be either", () => {
  const recorded = ["ember a | exists", "ember a | gives .id: string", "ember a | gives .id may be null"];
  const added = ["ember a | gives .idle: boolean", "ember a | gives .idle may be absent"];
  expect(breaks(recorded, [...recorded.slice(0, 2), ...added])).toEqual([]);
  expect(breaks(recorded, [...recorded, "ember a | gives .id may be absent"])).toEqual([
    "New: ember a | gives .id may be absent",
  ]);
});
