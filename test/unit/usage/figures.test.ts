import fc from "fast-check";
import { expect, test } from "vitest";
import { findAgent } from "../../../src/agents/list.ts";
import { limits } from "../../../src/domain/limits.ts";
import { parseProcessTable, parseVmStat, sumTrees } from "../../../src/domain/process/samples.ts";
import { Ledger } from "../../../src/domain/usage/Ledger.ts";
import { steadyPercent } from "../../../src/domain/usage/load.ts";
import { mergeWindows, windowLabel } from "../../../src/domain/usage/planWindows.ts";
import { presentUsage } from "../../../src/domain/usage/present.ts";
import { countDiff } from "../../../src/domain/usage/records.ts";
import { UNKNOWN_TOTALS } from "../../../src/domain/usage/totals.ts";
import { reply, toolUse } from "../../support/claudeRecords.ts";

const HOUR = 3_600_000;
const bill = (id: string, inputTokens: number) => ({ id, tokens: { inputTokens }, costUsd: null });

test("a ledger holds the last bill of each id", () => {
  const bills = fc.array(fc.tuple(fc.constantFrom("a", "b", "c", "d"), fc.nat(1e6)), { minLength: 1 });
  const holdsLast = fc.property(bills, (told) => {
    const ledger = new Ledger();
    for (const [id, tokens] of told) {
      ledger.bill(bill(id, tokens), 0);
    }
    const expected = [...new Map(told).values()].reduce((sum, tokens) => sum + tokens);
    expect(ledger.totals).toMatchObject({ inputTokens: expected, outputTokens: null, costUsd: null });
  });
  fc.assert(holdsLast, { seed: 1 });
});

test("a ledger that is told a long story twice counts it once, though it has forgotten the start", () => {
  const ledger = new Ledger();
  const length = limits.rememberedUsageIds * 1.5;
  for (let told = 0; told < 2 * length; told++) {
    const index = told % length;
    ledger.bill(bill(`m${index}`, 1), Math.floor(index / 7));
  }
  expect(ledger.totals.inputTokens).toBe(length);
});

test("a diff's headings are no lines, though a line may look like one", () => {
  expect(countDiff("--- a\n+++ b\n@@ -1 +1,2 @@\n--- comment\n+++i\n+b\n c")).toEqual({
    linesAdded: 2,
    linesRemoved: 1,
  });
  expect(countDiff("Binary files differ")).toEqual({ linesAdded: null, linesRemoved: null });
});

test("a command that Claude Code was refused is no action, and its error message is no request", () => {
  const read = findAgent("claude").meter.transcript.reader("/");
  read(reply("a", 1, [toolUse("t", "Bash", { command: "rm -r a" })]));
  const refusal = { tool_use_id: "t", is_error: true, content: "The user doesn't want to proceed" };
  expect(read({ type: "user", message: { content: [refusal] } }).findings).toEqual([
    { kind: "toolEnded", call: "t" },
  ]);
  expect(read({ type: "assistant", message: { ...reply("b", 0).message, model: "<synthetic>" } })).toBeNull();
});

test("Codex's windows are named by their lengths, and a second limit keeps its own", () => {
  const read = findAgent("codex").meter.transcript.reader("/");
  const labels = (rate_limits: object) =>
    read({ type: "event_msg", payload: { type: "token_count", rate_limits } })
      .findings.at(-1)
      .windows.map(windowLabel);
  const lasting = (window_minutes: number) => ({ used_percent: 1, window_minutes });
  expect(labels({ primary: lasting(10_080), secondary: lasting(43_200) })).toEqual(["WK", "30D"]);
  expect(labels({ limit_id: "other", limit_name: "spark", primary: lasting(300) })).toEqual(["5H spark"]);
});

test("ember usage marks what is unknown, stale or over", () => {
  const now = 1000 * HOUR;
  const window = (name: string, minutes: number, resetsAt: number, reportedAt: number) => ({
    agent: "codex",
    name,
    minutes,
    usedPercent: 30,
    resetsAt,
    reportedAt,
  });
  const windows = mergeWindows(
    [window("seven_day", 10_080, now + 50 * HOUR, now - 3 * HOUR), window("gone", 60, 0, 0)],
    [window("five_hour", 300, now - HOUR, now - 3 * HOUR), window("seven_day", 10_080, 0, now - 9 * HOUR)],
    now,
  );
  const context = { usedTokens: 12_400, sizeTokens: null, usedPercent: null };
  const session = { name: "api\x1b[2J", model: null, ...UNKNOWN_TOTALS, inputTokens: 1_234_567, context };
  const rows = presentUsage({ sessions: [session], windows }, now)
    .split("\n")
    .map((row) => row.split(/ {2,}/));
  expect(rows[1]).toEqual(["api [2J", "?", "1.23M", "?", "?", "?", "?", "+? -?", "12.4K"]);
  expect(rows.slice(4)).toEqual([
    ["codex 5H", "?", "has reset", "3h ago"],
    ["codex WK", "30%", "in 2d", "3h ago"],
  ]);
});

test("a process counts for its nearest root, or for its terminal's once its parent has gone", () => {
  const sample = (pid: number, parent: number, leader = pid) => ({
    pid,
    parent,
    leader,
    cpuSeconds: 1,
    memoryBytes: pid,
  });
  const samples = [
    sample(10, 1),
    sample(11, 10),
    sample(20, 10),
    sample(21, 20),
    sample(22, 1, 20),
    sample(30, 31),
    sample(31, 30),
  ];
  expect(sumTrees(samples, [[10], [20], []]).map(({ memoryBytes }) => memoryBytes)).toEqual([21, 63, 0]);
});

test("other systems' tables are read", () => {
  const table = "  5  1  2  1:02.50\n 6 5 1 1-01:00:00\r\n7 5 1 0.25\r\nnoise\n";
  expect(parseProcessTable(table).map(({ cpuSeconds }) => cpuSeconds)).toEqual([62.5, 90_000, 0.25]);
  const pages =
    "Pages wired down: 2.\nPages purgeable: 1.\nAnonymous pages: 11.\nPages occupied by compressor: 3.";
  expect(parseVmStat(`Mach Virtual Memory Statistics: (page size of 16384 bytes)\n${pages}`)).toBe(
    15 * 16_384,
  );
  expect(parseVmStat("")).toBeNull();
});

test("a figure that wavers about a step is shown still", () => {
  let shown = null;
  const shownInTurn = [2.4, 2.6, 0.1, 4.9, 12, 7.4, 0].map((measured) => {
    shown = steadyPercent(shown, measured, 5);
    return shown;
  });
  expect(shownInTurn).toEqual([0, 0, 0, 0, 10, 10, 0]);
});
