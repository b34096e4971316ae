/** What the pinned CLIs really printed. `UPDATE_FIXTURES=1 npm run test:agents -- headless` saves it again. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { agents, findAgent } from "../../../src/agents/list.ts";
import { RunOutput } from "../../../src/domain/run/RunOutput.ts";

const desk = { name: "desk", command: "desk", args: [], environment: {}, tools: ["stamp"] };
const NOW = new Date(2030, 0, 1).getTime();

function captured(agent: string, name: string) {
  const file = join(import.meta.dirname, "..", "..", "fixtures", "runs", agent, `${name}.json`);
  const { stdout, stderr, exit, report } = JSON.parse(readFileSync(file, "utf8"));
  return { chunks: [stdout.join("\n")], stderr, exit, report };
}

function read(agent: string, { chunks, stderr, exit, report }) {
  const output = new RunOutput(findAgent(agent), { mode: "namedTools", servers: [desk] });
  output.readStderr(stderr);
  const events = [...chunks.flatMap((chunk) => output.readStdout(chunk)), ...output.finish(report)];
  const { success: result, failure: error } = output.conclude(exit, NOW);
  return { events, result, error, ofKind: (kind) => events.filter((event) => event.kind === kind) };
}

describe.for(agents.filter(({ verified }) => verified).map(({ id }) => id))("%s", (agent) => {
  const turn = captured(agent, "turn");
  const [printed] = turn.chunks;

  test("a turn has its text, its tool call, its usage and its last message", () => {
    const { result, ofKind } = read(agent, turn);
    const [call] = ofKind("toolCall");

    expect(result.reply).toBe("It is 4711, señor ✓");
    expect(ofKind("text").reduce((all, { text }) => all + text, "")).toBe("Let me look.It is 4711, señor ✓");
    expect(JSON.stringify(call.input)).toContain("note.txt");
    expect(ofKind("toolResult")).toMatchObject([{ id: call.id, failed: false }]);
    // The scripted model bills its nth request 100 + n, 20 + n and 1000 + n. Gemini first asks a router.
    expect(result.usage).toMatchObject(
      agent === "gemini"
        ? { inputTokens: 306, outputTokens: 66, cacheReadTokens: 3006 }
        : { inputTokens: 203, outputTokens: 43, cacheReadTokens: 2003 },
    );
  });

  test("it reads the same however the output is cut", () => {
    const whole = read(agent, turn).events;
    const cuts = fc.array(fc.nat(printed.length), { maxLength: 40 });
    const property = fc.property(cuts, (unsorted) => {
      const starts = [0, ...unsorted.toSorted((first, second) => first - second)];
      const chunks = starts.map((start, index) => printed.slice(start, starts[index + 1]));
      expect(read(agent, { ...turn, chunks }).events).toEqual(whole);
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });

  test("CRLF, a BOM, notices and unknown lines change nothing", () => {
    const noise = '\n\nAn update is available\n{"type":"novelty"}\n{broken\nnull\n';
    const chunks = [`\ufeff${printed.replaceAll("\n", noise).replaceAll("\n", "\r\n")}`];
    expect(read(agent, { ...turn, chunks }).events).toEqual(read(agent, turn).events);
  });

  test("output that stops before the reply is no success, though the exit code is 0", () => {
    const chunks = [printed.slice(0, printed.indexOf("It "))];
    expect(read(agent, { ...turn, chunks }).error._tag).toBe("BadOutput");
  });

  test("a named tool goes by its own name", () => {
    const { ofKind } = read(agent, captured(agent, "namedTools"));
    expect(ofKind("toolCall")[0]).toMatchObject({ name: "stamp", input: { text: "one" } });
    expect(ofKind("toolResult")[0].output).toContain("stamp done: one");
    expect(
      ofKind("toolResult")
        .map(({ failed }) => failed)
        .lastIndexOf(false),
    ).toBe(0);
  });

  test.for([
    ["apiError", "RunCrashed", "The flux is misaligned"],
    ["rateLimit", "RateLimited", "Try again after"],
    ["rejectedKey", "NotSignedIn", "To sign in"],
    ["noKey", "NotSignedIn", "To sign in"],
  ])("%s gives %s", ([name, tag, words]) => {
    const { error } = read(agent, captured(agent, name));
    expect(error).toMatchObject({ _tag: tag, message: expect.stringContaining(words) });
    expect(error.message).not.toMatch(/[\x00-\x1f]/);
  });
});

test("Pi exits 0 after an API error, so its exit code cannot be what decides", () => {
  expect(captured("pi", "apiError").exit.code).toBe(0);
});

test("Cursor's lines, as its documents describe them, are read", () => {
  const call = { type: "tool_call", call_id: "1" };
  const lines = [
    { ...call, subtype: "started", tool_call: { readToolCall: { args: { path: "a" } } } },
    { ...call, subtype: "completed", tool_call: { readToolCall: { result: { success: {} } } } },
    { type: "assistant", message: { content: [{ type: "text", text: "Done" }] } },
    { type: "result", is_error: false, result: "Looking.Done" },
  ];
  const chunks = lines.map((line) => `${JSON.stringify(line)}\n`);
  const { events, result } = read("cursor", {
    chunks,
    stderr: "",
    exit: { code: 0, signal: null },
    report: "",
  });

  expect(events).toMatchObject([{ name: "readToolCall" }, { id: "1", failed: false }, { text: "Done" }]);
  expect(result.reply).toBe("Done");
});
