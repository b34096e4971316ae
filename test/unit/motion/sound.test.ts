import { expect, test } from "vitest";
import { CueLimiter } from "../../../src/domain/sound/CueLimiter.ts";
import { cues } from "../../../src/domain/sound/cues.ts";
import { cueForCard, cueForFinished } from "../../../src/domain/sound/occasions.ts";

test("every cue is under 200 ms, cannot clip, and is like no other", () => {
  for (const { tones } of Object.values(cues)) {
    expect(Math.max(...tones.map(({ start, length }) => start + length))).toBeLessThan(200);
    expect(tones.reduce((sum, { loudness }) => sum + loudness, 0)).toBeLessThan(1);
  }
  expect(new Set(Object.values(cues).map((cue) => JSON.stringify(cue))).size).toBe(Object.keys(cues).length);
});

test("twenty agents that finish together chime once, and no action silences them", () => {
  const limiter = new CueLimiter();
  expect(limiter.admit("action", 0)).toBe(true);
  const times = Array.from({ length: 20 }, (_, index) => index * 50);
  expect(times.filter((time) => limiter.admit("attention", time))).toEqual([0]);
  expect(limiter.admit("attention", 2000)).toBe(true);
});

test("a command sounds only if it ran for over 1.2 s", () => {
  expect(cueForFinished({ failed: true, milliseconds: 1200 })).toBeUndefined();
  expect(cueForFinished({ failed: true, milliseconds: 1201 })).toBe("failure");
  expect(cueForFinished({ failed: false, milliseconds: 1201 })).toBe("success");
});

test.each([
  ["an agent", "working", "question", true, "chime"],
  ["an agent", "working", "error", true, "chime"],
  ["an agent", "working", "done", false, "chime"],
  ["an agent", "working", "done", true, undefined],
  ["an agent", "question", "question", false, undefined],
  ["an agent", "idle", "working", false, undefined],
  ["a shell", "idle", "question", false, "chime"],
  ["a shell", "working", "done", false, "success"],
  ["a shell", "working", "error", false, "failure"],
])("%s that goes from %s to %s, watched: %s, sounds %s", (kind, before, after, isWatched, cue) => {
  const card = (state) => ({ agent: kind === "an agent" ? { id: "a", name: "A" } : null, status: { state } });
  expect(cueForCard(card(before), card(after), isWatched)).toBe(cue);
});
