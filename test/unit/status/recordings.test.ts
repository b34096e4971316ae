import { describe, expect, test } from "vitest";
import {
  changesOf,
  hasReports,
  loadRecording,
  recordingNames,
  recordingSets,
  replayRecording,
  scoreRecording,
} from "../../fixtures/recordings/load.ts";
import { scoreMarkers, withoutReports } from "../../support/scoreRecording.ts";

async function expectTargets(names: string[], prepare?: typeof withoutReports) {
  const results = (await Promise.all(names.map((name) => scoreRecording(name, prepare)))).flat();
  expect(results.filter(({ coarse }) => coarse).length / results.length).toBeGreaterThanOrEqual(0.98);
  expect(results.filter(({ exact }) => exact).length / results.length).toBeGreaterThanOrEqual(0.98);
  expect(results.filter(({ expected, exact }) => expected === "question" && !exact)).toEqual([]);
}

describe.for(Object.entries(recordingSets))("the %s set", ([, names]) => {
  test("matches 98% of its markers, and every question", () => expectTargets(names));
  test("does so without OSC 7501 too", () => expectTargets(names.filter(hasReports), withoutReports));
});

// Markers judge single instants, so they would not notice a false alarm between two of them.
test.for(recordingNames)("%s has no question, error or exit that the script did not mark", async (name) => {
  const changes = await changesOf(name);
  const markers = loadRecording(name).events.filter((event) => event.kind === "marker");

  const unmarked = changes.filter(({ t, state }, index) => {
    const end = changes[index + 1]?.t ?? Number.POSITIVE_INFINITY;
    const isMarked = markers.some(({ time, label }) => label === state && time > t - 0.5 && time < end + 0.5);
    const isFinalExit = state === "exited" && index === changes.length - 1;
    return ["question", "error", "exited"].includes(state) && !isMarked && !isFinalExit;
  });
  expect(unmarked).toEqual([]);
});

test("markers have no effect on a replay", async () => {
  const name = "claude-tour-100x30";
  const recording = loadRecording(name);
  const bare = { ...recording, events: recording.events.filter((event) => event.kind !== "marker") };
  expect(await replayRecording(name, bare)).toEqual(await changesOf(name));
});

test("scoring allows half a second either way, and no more", () => {
  const marker = (time: number, label: string) => ({ kind: "marker", time, label });
  const events = [marker(9.4, "done"), marker(9.6, "done"), marker(10.4, "working"), marker(11, "error")];
  const changes = [
    { t: 0, state: "working" },
    { t: 10, state: "done" },
  ];

  const results = scoreMarkers({ size: { columns: 80, rows: 24 }, events }, changes);
  expect(results.map(({ exact }) => exact)).toEqual([false, true, true, false]);
  expect(results.map(({ coarse }) => coarse)).toEqual([false, true, true, true]);
});
