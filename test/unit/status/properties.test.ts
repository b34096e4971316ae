import fc from "fast-check";
import { expect, test } from "vitest";
import { agents } from "../../../src/agents/list.ts";
import { REASON_CHARACTERS } from "../../../src/domain/status/reasons.ts";
import { formatReport, parseReport } from "../../../src/domain/status/reports.ts";
import { readAgentScreen } from "../../../src/domain/status/screen/readAgentScreen.ts";
import { setBack } from "../../../src/domain/status/setBack.ts";
import { reduce } from "../../../src/domain/status/tracker.ts";
import { agentPane, type SimulatedPane, screensOf, shellPane, tours } from "./simulation.ts";

const SEEDED = { seed: 7501, numRuns: 300 };
const UNPRINTABLE = /[\x00-\x1f\x7f-\x9f\u202a-\u202e]/;

const tourScreens = await Promise.all(Object.values(tours).map(screensOf));
const realScreens = tourScreens.flatMap(Object.values).filter(Boolean);

const piece = fc.constantFrom(
  "\x1b[2J",
  "\x07",
  "\r\n",
  "\u202e",
  "\x9b",
  "❯ 1. Yes",
  "$1",
  "?",
  " ",
  "__proto__",
);
const hostileText = fc.array(fc.oneof(piece, fc.string({ unit: "binary" }))).map((parts) => parts.join(""));
const realRow = fc.constantFrom(...new Set(realScreens.flatMap((screen) => screen.rows)));

/** A real screen, in which some rows may be another screen's, or noise. */
const screen = fc
  .tuple(
    fc.constantFrom(...realScreens),
    fc.array(fc.tuple(fc.nat(), fc.oneof(realRow, hostileText)), { maxLength: 3 }),
  )
  .map(([real, edits]) => ({
    ...real,
    rows: edits.reduce((rows, [row, text]) => rows.with(row % rows.length, text), real.rows),
  }));

const report = fc
  .tuple(
    fc.constantFrom("idle", "working", "blocked", "done", "error", "clear"),
    fc.constantFrom("", ":id=a", ":id=a/b", ":kind=auth", ":kind=permission", ":app=codex", ":app=pi"),
    hostileText,
  )
  .map(([state, field, message]) => `state=${state}${field}:msg=${Buffer.from(message).toString("base64")}`);

// One shape with every event's fields: each type reads only its own.
const event = fc.record({
  type: fc.constantFrom(
    ...["sessionStarted", "turnStarted", "toolStarted", "toolFinished", "asked", "answered"],
    ...["turnFinished", "failed", "interrupted", "ended"],
  ),
  kind: fc.constant("permission"),
  summary: hostileText,
  text: hostileText,
  reply: hostileText,
  message: hostileText,
  background: fc.boolean(),
});

const signalOf = (kind: string, fields = {}) => fc.record({ kind: fc.constant(kind), ...fields });
const signal = fc.oneof(
  { weight: 6, arbitrary: signalOf("screen", { screen }) },
  { weight: 2, arbitrary: signalOf("programStatus", { report: fc.oneof(report, hostileText) }) },
  { weight: 2, arbitrary: signalOf("hook", { event }) },
  signalOf("transcript", { event }),
  signalOf("output", { bytes: fc.nat(100_000) }),
  signalOf("input", { text: fc.constantFrom("a", "\r", "\x1b", "\x03", "\x1b[200~a\r\x1b[201~") }),
  signalOf("title", {
    title: fc.oneof(fc.constantFrom("◐ a", "✳ a", "⠋ a", "✋ a", "◇ a", ""), hostileText),
  }),
  signalOf("foreground", {
    argv: fc.option(fc.array(fc.oneof(fc.constantFrom("claude", "node"), hostileText))),
  }),
  signalOf("launch", { agent: fc.constantFrom("claude", "pi", "unknown") }),
  signalOf("shellMark", { mark: fc.constantFrom("prompt", "input", "output", "finished") }),
  signalOf("notification", { text: hostileText }),
  signalOf("watched", { watched: fc.boolean() }),
  signalOf("bell"),
  signalOf("resize"),
);

const history = fc.record({
  start: fc.constantFrom("shell", ...agents.map(({ id }) => id)),
  steps: fc.array(fc.tuple(fc.constantFrom(0, 1, 80, 300, 900, 4000, 40_000), signal), {
    maxLength: 40,
    size: "max",
  }),
});

function afterEachStep(check: (pane: SimulatedPane) => void) {
  const property = fc.property(history, ({ start, steps }) => {
    const pane = start === "shell" ? shellPane() : agentPane(start);
    for (const [pause, next] of steps) {
      check(pane.wait(pause));
      check(pane.send(next));
    }
    expect(pane.wait(120_000).tracker.wakeAt, "it comes to rest").toBeNull();
  });
  fc.assert(property, SEEDED);
}

test("in any order of signals, a card's text is one short, printable line", () => {
  afterEachStep(({ tracker: { status, changes, question } }) => {
    const labels = question?.options.map((option) => option.label) ?? [];
    expect([status.reason, changes.at(-1).evidence, question?.text, ...labels].join(" ")).not.toMatch(
      UNPRINTABLE,
    );
    expect(status.reason).not.toBe("");
    expect(status.reason.length).toBeLessThanOrEqual(REASON_CHARACTERS);
  });
});

test("in any order of signals, the prompt is ready only at a focused, empty input box, or on its own word", () => {
  afterEachStep(({ tracker: { prompt, status, agent, facts, question } }) => {
    expect(question === null || status.state === "question").toBe(true);
    if (prompt !== "ready") {
      return;
    }
    expect(status.state).not.toBe("question");
    if (!facts.visit.sight.hasShownBox && agent.status.screen) {
      expect(facts.reports.root.at).toBeGreaterThanOrEqual(facts.traffic.inputAt);
    } else if (agent.status.screen) {
      const reading = readAgentScreen(facts.screen, agent.status.screen);
      expect(reading).toMatchObject({ view: "composer", focused: true, draft: false });
    }
  });
});

test("in any order of signals, nothing changes at a time that the reducer did not ask to be woken at", () => {
  afterEachStep(({ tracker, now }) => {
    expect(tracker.wakeAt ?? Number.POSITIVE_INFINITY).toBeGreaterThan(now);

    const early = reduce(tracker, { kind: "tick" }, (tracker.wakeAt ?? now + 86_400_000) - 1);
    expect([early.status.state, early.prompt]).toEqual([tracker.status.state, tracker.prompt]);
  });
});

test("the reducer never changes the tracker that it is given", () => {
  afterEachStep(({ tracker }) => {
    const { visit, reports, traffic } = tracker.facts;
    const parts = [tracker, tracker.changes, tracker.facts, reports, reports.children, traffic];
    for (const part of [...parts, visit, visit?.sight, visit?.turn]) {
      Object.freeze(part);
    }
  });
});

test("a report reads back as it was written", () => {
  const property = fc.property(report, (text) => {
    const parsed = parseReport(text, 0);
    expect(parseReport(formatReport(parsed), 0)).toEqual(parsed);
  });
  fc.assert(property, SEEDED);
});

function patternsIn(value: unknown): RegExp[] {
  if (value instanceof RegExp) {
    return [value];
  }
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(patternsIn) : [];
}

test.for(agents)("no pattern of $id keeps state between matches", ({ status }) => {
  expect(patternsIn(status).filter((pattern) => pattern.global || pattern.sticky)).toEqual([]);
});

// A pattern that backtracks badly needs hours for these, so the test would never end.
test.for(Object.keys(tours).map((id, index) => [id, tourScreens[index]] as const))(
  "%s: a screenful of near misses at the largest size is read, and leaves the dialog or box in place",
  ([id, screens]) => {
    const rules = agents.find((agent) => agent.id === id).status.screen;
    const units = ["a", "a ", " ", "1", "1. ", "·  ", "1s ", "╌", "╭─", "(1", "a? ", '"message":"\\'];
    const leads = ["", "✻ a for 1", "• ", " ✗ ", "❯ a", "  ┃ "];

    for (const real of [screens.done, screens.permission ?? screens.menu]) {
      const { view } = readAgentScreen(real, rules);
      // The filler goes inside the dialog, or at the end of the conversation.
      const cut = real.rows.findLastIndex((row) => /began\.flag|The build passed/.test(row)) + 1;
      const count = 500 - real.rows.length;

      for (const text of units.flatMap((unit) => leads.map((lead) => lead + unit.repeat(1000)))) {
        const row = `${text.slice(0, 999)}a`;
        const rows = real.rows.toSpliced(cut, 0, ...Array(count).fill(row));
        const cursor = { ...real.cursor, row: real.cursor.row + count };
        const spans = real.spans.toSpliced(cut, 0, ...Array(count).fill([]));
        const huge = { ...real, size: { columns: 1000, rows: 500 }, rows, spans, cursor };
        expect(readAgentScreen(huge, rules).view).toBe(view);
      }
    }
  },
);

test("in any order of signals, a clock that is set back before each changes nothing", () => {
  const HOUR = 3_600_000;
  const seen = ({ tracker: { status, prompt, unread, wakeAt }, now }: SimulatedPane) => ({
    ...status,
    since: now - status.since,
    wakesIn: wakeAt === null ? null : wakeAt - now,
    prompt,
    unread,
  });

  const property = fc.property(history, ({ start, steps }) => {
    const [steady, jumpy] = [0, 1].map(() => (start === "shell" ? shellPane() : agentPane(start)));
    for (const [pause, next] of steps) {
      jumpy.tracker = setBack(jumpy.tracker, HOUR);
      jumpy.now -= HOUR;
      expect(seen(jumpy.wait(pause).send(next))).toEqual(seen(steady.wait(pause).send(next)));
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 100 });
});
