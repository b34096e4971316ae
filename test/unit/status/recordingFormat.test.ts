import * as Result from "effect/Result";
import { describe, expect, test } from "vitest";
import { parseRecording } from "../../../src/domain/recording/recording.ts";
import { formatTape, recordingFileName } from "../../../src/domain/recording/tape.ts";
import { presentExplanation } from "../../../src/domain/status/explanation.ts";

const HEADER = '{"version": 2, "width": 80, "height": 24}';
const LINES = [HEADER, '[0.5, "o", "hi"]', '[0.6, "i", "x"]', '[1, "r", "100x30"]', '[2, "m", "idle"]'];
const read = (text: string) => Result.getOrThrow(parseRecording(text));

describe("reading a recording", () => {
  const clean = {
    size: { columns: 80, rows: 24 },
    events: [
      { kind: "output", time: 0.5, text: "hi" },
      { kind: "resize", time: 1, size: { columns: 100, rows: 30 } },
      { kind: "marker", time: 2, label: "idle" },
    ],
  };

  test.for([
    ["clean", LINES.join("\n")],
    ["with a BOM and CRLF", `\ufeff${LINES.join("\r\n")}\r\n`],
    ["with blank lines", `\n${LINES.join("\n\n")}\n\n`],
    ["cut off in its last line", `${LINES.join("\n")}\n[3, "o", "hal`],
  ])("%s", ([, text]) => {
    expect(read(text)).toEqual(clean);
  });

  test.for([
    ["", 1, "expected a header"],
    ['{"version": 3, "term": {"cols": 80, "rows": 24}}', 1, "version is not 2"],
    ['{"version": 2, "width": 99999, "height": 24}', 1, "the size must be"],
    [`${HEADER}\n[0, "o", "broken\n[1, "o", "a"]`, 2, "expected an event"],
    [`${HEADER}\n\n[-1, "o", "a"]`, 3, "expected an event"],
    [`${HEADER}\n[1, "o", 7]`, 2, "must be a string"],
    [`${HEADER}\n[1, "r", "0x0"]`, 2, "the size must be"],
  ] as const)("refuses %j, and names the line", ([text, line, problem]) => {
    expect(parseRecording(text)).toMatchObject({
      failure: { line, problem: expect.stringContaining(problem) },
    });
  });

  test("time never runs backwards", () => {
    expect(read(`${HEADER}\n[2, "o", "a"]\n[1, "o", "b"]`).events.map(({ time }) => time)).toEqual([2, 2]);
  });
});

describe("writing a recording", () => {
  test("it reads back, with its agent and a character that was split between chunks", () => {
    const bytes = Buffer.from("a✳");
    const size = { columns: 80, rows: 24 };
    const events = [
      { kind: "output", at: 5000, bytes: bytes.subarray(0, 2) },
      { kind: "note", at: 5100, text: "hook: asked" },
      { kind: "output", at: 5250, bytes: bytes.subarray(2) },
      { kind: "size", at: 6000, size },
    ];

    expect(read(formatTape({ startedAt: 5000, size, agent: "pi", events }, "1.0.0"))).toEqual({
      size,
      agent: "pi",
      events: [
        { kind: "output", time: 0, text: "a" },
        { kind: "marker", time: 0.1, label: "hook: asked" },
        { kind: "output", time: 0.25, text: "✳" },
        { kind: "resize", time: 1, size },
      ],
    });
  });

  test("a session's name cannot lead its file out of the folder", () => {
    const now = Date.UTC(2026, 2, 14, 9, 15, 2);
    expect(recordingFileName("../API: server\\", now)).toBe("ember-api-server-20260314-091502.cast");
    expect(recordingFileName("✳", now)).toBe("ember-20260314-091502.cast");
  });
});

test("an explanation gives the state, what decided it, the keys and the changes", () => {
  const asked = { state: "question", reason: "Run make?", source: "screen", evidence: "Yes / No" };
  const explanation = {
    ...asked,
    name: "api",
    agent: "claude",
    since: 10_000,
    prompt: "dialog",
    question: { options: [{ label: "No", keys: ["down", "enter"] }] },
    changes: [{ ...asked, time: 10_000 }],
  };

  expect(presentExplanation(explanation, 75_000).split("\n")).toEqual([
    "Session     api (claude)",
    "State       question for 1m 5s: Run make?",
    "Decided by  the screen: Yes / No",
    "Options     No  [down enter]",
    "A brief     would wait: a dialog or menu is open",
    "",
    "AGO    STATE     SIGNAL  REASON     EVIDENCE",
    "1m 5s  question  screen  Run make?  Yes / No",
  ]);
});
