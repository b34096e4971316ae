import { execFileSync } from "node:child_process";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import * as TestClock from "effect/testing/TestClock";
import { expect, onTestFinished, test, vi } from "vitest";
import { paced } from "../../layers/Remotes/paced.ts";
import { limits } from "../../src/domain/limits.ts";
import { emptyPanel } from "../../src/domain/panel/history.ts";
import { followingOriginals, uncopied, withCopy } from "../../src/domain/remote/panelCopy.ts";
import { placeOf } from "../../src/domain/remote/place.ts";
import { clockOffset } from "../../src/domain/remote/received.ts";
import { CONNECT_SCRIPT, installScript, readSystem } from "../../src/domain/remote/ssh.ts";
import { withRemoteUsage } from "../../src/domain/remote/usage.ts";
import { compareVersions } from "../../src/domain/remote/versions.ts";
import { Wire } from "../../src/domain/remote/Wire.ts";
import { folderWith } from "../support/folderWith.ts";
import { lowerLimit } from "../support/lowerLimit.ts";
import { isInstalled, linkSystemPrograms } from "../support/systemPrograms.ts";

function wired() {
  const heard = [];
  const wire = new Wire({
    write: () => {},
    onLine: (line) => heard.push(line),
    onFrame: (bytes) => heard.push([...bytes]),
    onBroken: (reason) => heard.push({ reason }),
  });
  return { wire, heard };
}

test("a wire joins lines that come in pieces, and breaks on one past the limit", () => {
  lowerLimit("linkMessageBytes", 2048);
  const { wire, heard } = wired();
  for (const text of ["o", "ne\n\n!AQ", "I=\ntwo\n", "x".repeat(2000), `${"x".repeat(49)}\nthree\n`]) {
    wire.take(text);
  }
  expect(heard).toEqual(["one", [1, 2], "two", { reason: "A message was over the limit of 2 kB." }]);
});

test("a wire breaks after a silence, and not while a long message trickles in", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { wire, heard } = wired();
  wire.startBeating();
  for (let piece = 0; piece < 5; piece++) {
    vi.advanceTimersByTime(limits.linkSilenceSeconds * 1000);
    wire.take("x");
  }
  expect(heard).toEqual([]);
  vi.advanceTimersByTime(limits.linkSilenceSeconds * 2000);
  expect(heard).toEqual([{ reason: "Nothing was heard for 15 s." }]);
});

test.for(["sh", "bash", "zsh", "fish"].filter(isInstalled))(
  "%s reads the line that ssh gives it",
  (shell) => {
    const home = folderWith();
    const env = { HOME: home, PATH: linkSystemPrograms(`${home}/system`) };
    const lines = execFileSync(shell, ["-c", CONNECT_SCRIPT], { env, encoding: "utf8" }).trim().split("\n");
    expect(readSystem(lines[0])).toEqual({ platform: process.platform, arch: process.arch, nodeMajor: 24 });
    expect(lines.at(-1)).toBe("ember-link-missing");
    expect(installScript(true)).toMatch(/^sh -c '[^'\\!\n]+'$/);
  },
);

test.for([
  [{}, undefined],
  [{ dir: "other:~/src" }, undefined],
  [{ on: " " }, undefined],
  [{ on: "Box" }, { machine: "box" }],
  [{ dir: "BOX:~/src" }, { machine: "box", dir: "~/src" }],
  [
    { on: "box", dir: "/home/me/src" },
    { machine: "box", dir: "~/src" },
  ],
  [
    { on: "box", dir: "/home/mel" },
    { machine: "box", dir: "/home/mel" },
  ],
])("%o starts at %o", ([input, place]) => {
  expect(placeOf(input, ["box"], "/home/me")).toEqual(place);
});

test("a clock's offset ignores a link's delay", () => {
  expect([clockOffset(0, 300), clockOffset(0, -60_000.4), clockOffset(-60_000, -59_700)]).toEqual([
    0, -60_000, -60_000,
  ]);
});

test("a plan that two machines share has one row", () => {
  const own = { agent: "a", name: "five_hour", minutes: 300, usedPercent: 7, resetsAt: 9e6, reportedAt: 0 };
  const shown = (change) =>
    withRemoteUsage(
      { sessions: [], windows: [own] },
      { sessions: [], windows: [{ ...own, name: "five_hour_box", ...change }] },
    ).windows.length;
  expect([shown({}), shown({ resetsAt: 1e6 }), shown({ usedPercent: 9 })]).toEqual([1, 2, 2]);
});

test("a panel's copy follows its original, and keeps what was put there from here", () => {
  const question = { text: "Which?", options: [], state: "open", answer: null };
  const asked = { id: "p1@box", copyOf: "1", bytes: 0, question };
  const drawn = { id: "p2@box", copyOf: "1", bytes: 1, question: null };
  const own = { id: "p3", bytes: 1, question: null };
  const panel = [asked, { ...drawn, mayUseNetwork: true }, own].reduce(withCopy, emptyPanel("s@box"));

  const replaced = { ...drawn, copyOf: "2", mayUseNetwork: false };
  expect(uncopied(panel, [asked, replaced])).toEqual([replaced]);
  expect(withCopy(panel, replaced).documents[1].mayUseNetwork).toBe(false);
  const answered = { ...asked, question: { ...question, state: "answered", answer: "Left" } };
  expect(followingOriginals(panel, [answered], false)).toMatchObject({
    documents: [{ question: { answer: "Left", brief: null } }, own],
    unseen: ["p1@box", "p3"],
    isOpen: false,
  });
});

test("a flood from another machine is read at the stated rates, and none of it is lost", async () => {
  lowerLimit("linkBytesInSecond", 100_000);
  async function readEachSecond(chunk: string) {
    let read = 0;
    const reading = Stream.runForEach(
      paced(Stream.rechunk(Stream.fromIterable(Array(8).fill(chunk)), 1)),
      () => Effect.sync(() => read++),
    );
    const seconds = Effect.gen(function* () {
      yield* Effect.forkChild(reading);
      return yield* Effect.forEach([0, 1000, 1000, 1000], (wait) =>
        Effect.map(TestClock.adjust(wait), () => read),
      );
    });
    return Effect.runPromise(Effect.provide(seconds, TestClock.layer()));
  }

  expect(await readEachSecond("{}\n".repeat(limits.linkMessagesInSecond / 2))).toEqual([2, 4, 6, 8]);
  expect(await readEachSecond("x".repeat(50_000))).toEqual([2, 4, 6, 8]);
  expect(await readEachSecond("\n".repeat(limits.linkMessagesInSecond))).toEqual([8, 8, 8, 8]);
});

test("a prerelease is older than its release, at either end", () => {
  const versions = ["0.9.0", "0.10.0-beta.2", "0.10.0-beta.10", "0.10.0", "0.10.1-alpha"];
  const older = (own: string, version: string) => compareVersions("box", own, { protocol: 1, version }).older;
  for (const [index, later] of versions.slice(1).entries()) {
    expect([older(versions[index], later), older(later, versions[index])]).toEqual(["here", "there"]);
  }
  expect(older("1.0.0+a", "1.0.0+b")).toBeNull();
});
