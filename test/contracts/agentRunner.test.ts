import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Schema from "effect/Schema";
import * as Stream from "effect/Stream";
import * as TestClock from "effect/testing/TestClock";
import { describe, expect, test } from "vitest";
import { AgentRunner } from "../../services/AgentRunner.ts";
import { limits } from "../../src/domain/limits.ts";
import { NotSignedIn, RateLimited, RunCrashed } from "../../src/domain/run/errors.ts";
import { usageEvent } from "../../src/domain/run/events.ts";
import { fakeAgentRunner } from "../fakes/agentRunner.ts";
import { folderWith } from "../support/folderWith.ts";
import { liveRunner } from "../support/liveRunner.ts";
import { claudeLines, standInAgent } from "../support/standInAgent.ts";

/** A turn, in words that both the fake and a stand-in program can act out. */
interface Turn {
  texts?: string[];
  usesTool?: boolean;
  reply?: string;
  status?: 401 | 429 | 500;
  hangs?: boolean;
}

const toolEvents = [
  { kind: "toolCall", id: "1", name: "Read", input: { path: "a.txt" } },
  { kind: "toolResult", id: "1", output: "A", failed: false },
] as const;
const spent = usageEvent({ inputTokens: 10, outputTokens: 2 });

function fake(turns: Turn[]) {
  const errors = {
    401: new NotSignedIn({ message: "No." }),
    429: new RateLimited({ message: "No.", resetsAt: null }),
    500: new RunCrashed({ message: "No." }),
  };
  const { layer, requests, running } = fakeAgentRunner((_request, ordinal) => {
    const { texts = [], usesTool, reply, status, hangs } = turns[ordinal] ?? turns.at(-1);
    const events = [...texts.map((text) => ({ kind: "text", text })), ...(usesTool ? toolEvents : [])];
    return hangs
      ? { events, wait: Effect.never }
      : { events: [...events, spent], reply, error: errors[status] };
  });
  return {
    layer,
    place: { cwd: "/" },
    prompts: () => requests.map(({ prompt }) => prompt),
    mayEdit: () => requests.map(({ access }) => access.mode === "edit"),
    running: () => running.size,
  };
}

function live(turns: Turn[]) {
  const root = folderWith({ "bin/.keep": "" });
  const environment = { HOME: root, PATH: join(root, "bin") };
  const usage = { input_tokens: 10, output_tokens: 2 };
  const tool = [claudeLines.toolCall("1", "Read", { path: "a.txt" }), claudeLines.toolResult("1", "A")];

  const { starts, living } = standInAgent(
    environment.PATH,
    "claude",
    turns.map(({ texts = [], usesTool, reply = "No.", status, hangs }) => {
      const print = [...texts.map(claudeLines.text), ...(usesTool ? tool : [])];
      const result = claudeLines.result(reply, {
        usage,
        is_error: Boolean(status),
        api_error_status: status,
      });
      return hangs ? { print, hang: true, leaveJob: true } : { print: [...print, result] };
    }),
  );
  return {
    layer: liveRunner(environment),
    place: { cwd: root, environment },
    prompts: () => starts().map(({ prompt }) => prompt),
    mayEdit: () => starts().map(({ args }) => args.includes("--permission-mode=acceptEdits")),
    running: () => living().length,
  };
}

function until(condition: () => boolean) {
  return Effect.promise(() => expect.poll(condition, { timeout: 30_000 }).toBe(true));
}

describe.for([
  { name: "the fake runner", create: fake },
  { name: "the live runner", create: live },
])("$name", ({ create }) => {
  /** Time stands still unless the test moves it. */
  function scenario(name: string, turns: Turn[], body) {
    test(name, () => {
      const subject = create(turns);
      const request = { agent: "claude", prompt: "Hello", access: { mode: "readOnly" }, ...subject.place };
      return AgentRunner.use((runner) => Effect.gen(() => body({ ...subject, runner, request }))).pipe(
        Effect.provide([subject.layer, TestClock.layer()]),
        Effect.runPromise,
      );
    });
  }

  scenario(
    "streams events in order, and ends with one result",
    [{ texts: ["One ", "two"], usesTool: true, reply: "Done" }],
    function* ({ runner, request, prompts }) {
      expect(yield* Stream.runCollect(runner.stream(request))).toEqual([
        { kind: "text", text: "One " },
        { kind: "text", text: "two" },
        ...toolEvents,
        spent,
        { kind: "result", reply: "Done", usage: spent.usage },
      ]);
      expect(prompts()).toEqual(["Hello"]);
    },
  );

  const many = Array.from({ length: 2000 }, (_, index) => `${index} `);
  scenario("drops nothing for a slow reader", [{ texts: many }], function* ({ runner, request }) {
    const turnOfTheLoop = Effect.promise(() => new Promise(setImmediate));
    const events = yield* runner.stream(request).pipe(
      Stream.tap(() => turnOfTheLoop),
      Stream.runCollect,
    );
    expect(events.flatMap((event) => event.text ?? [])).toEqual(many);
  });

  for (const [status, tag] of [
    [401, "NotSignedIn"],
    [429, "RateLimited"],
    [500, "RunCrashed"],
  ]) {
    scenario(
      `gives what came before, then ${tag}`,
      [{ texts: ["So"], status }],
      function* ({ runner, request }) {
        const kinds = [];
        const reading = Stream.runForEach(runner.stream(request), ({ kind }) =>
          Effect.sync(() => kinds.push(kind)),
        );
        expect((yield* Effect.flip(reading))._tag).toBe(tag);
        expect(kinds).toEqual(["text", "usage"]);
      },
    );
  }

  scenario("refuses a bad request, and starts nothing", [{}], function* ({ runner, request, prompts }) {
    const server = { name: "a b", command: "x", args: [], environment: {}, tools: ["y"] };
    for (const [change, words] of [
      [{ agent: "nobody" }, 'no agent "nobody"'],
      [{ agent: "cursor" }, "Cursor Agent is refused for a read-only run"],
      [
        { agent: "cursor", access: { mode: "namedTools", servers: [] } },
        "refused for a run with named tools",
      ],
      [{ prompt: " \n" }, "empty"],
      [{ prompt: "é".repeat(limits.promptBytes / 2 + 1) }, "over 4 MB"],
      [{ access: { mode: "namedTools", servers: [server] } }, "MCP server"],
    ]) {
      const error = yield* Effect.flip(runner.run({ ...request, ...change }));
      expect(error).toMatchObject({ _tag: "RunRefused", message: expect.stringContaining(words) });
    }
    expect(prompts()).toEqual([]);
  });

  scenario("a timeout ends the run", [{ hangs: true }], function* ({ runner, request, running }) {
    const run = yield* Effect.forkChild(Effect.flip(runner.run({ ...request, timeoutMilliseconds: 5000 })));
    yield* until(() => running() === 1);
    yield* TestClock.adjust(4999);
    expect(running()).toBe(1);

    yield* TestClock.adjust(1);
    expect((yield* Fiber.join(run))._tag).toBe("RunTimedOut");
    expect(running()).toBe(0);
  });

  scenario("cancelling ends the run", [{ hangs: true }], function* ({ runner, request, running }) {
    const run = yield* Effect.forkChild(runner.run(request));
    yield* until(() => running() === 1);
    yield* Fiber.interrupt(run);
    expect(running()).toBe(0);
  });

  scenario(
    "leaving the stream ends the run",
    [{ texts: ["So"], hangs: true }],
    function* ({ runner, request, running }) {
      expect(yield* Stream.runCollect(Stream.take(runner.stream(request), 1))).toHaveLength(1);
      expect(running()).toBe(0);
    },
  );

  scenario(
    "runs past the limit wait, and past the queue are refused",
    [{ hangs: true }],
    function* ({ runner, request, running, prompts }) {
      const runs = [];
      for (let index = 0; index < limits.runs + limits.queuedRuns; index++) {
        const run = runner.run({ ...request, prompt: `Run ${index}` });
        runs.push(yield* Effect.forkChild(run, { startImmediately: true }));
      }
      expect((yield* Effect.flip(runner.run(request))).message).toContain("already waiting");
      yield* until(() => running() === limits.runs);

      yield* Fiber.interrupt(runs[0]);
      yield* until(() => prompts().length > limits.runs);
      expect(prompts().slice(limits.runs)).toEqual([`Run ${limits.runs}`]);

      yield* Fiber.interruptAll(runs.toReversed());
      expect(running()).toBe(0);
    },
  );

  const Count = Schema.Struct({ files: Schema.Int });

  scenario(
    "decodes a structured answer",
    [{ reply: 'I found {"files": 3}.' }],
    function* ({ runner, request, prompts }) {
      expect((yield* runner.structured(request, Count)).answer).toEqual({ files: 3 });
      expect(prompts()).toEqual([expect.stringMatching(/^Hello\n[\s\S]*JSON Schema[\s\S]*"files"/)]);
    },
  );

  scenario(
    "repairs an answer in a run that cannot edit",
    [{ reply: '{"files": "three"}' }, { reply: '{"files": 3}' }],
    function* ({ runner, request, prompts, mayEdit }) {
      const editing = { ...request, access: { mode: "edit", commands: [] } };
      expect(yield* runner.structured(editing, Count)).toMatchObject({
        answer: { files: 3 },
        usage: { inputTokens: 20, outputTokens: 4, costUsd: null },
      });
      expect(prompts()[1]).toMatch(/"three"[\s\S]*<problem>[\s\S]*files/);
      expect(mayEdit()).toEqual([true, false]);
    },
  );

  scenario("tries one repair only", [{ reply: "Three." }], function* ({ runner, request, prompts }) {
    expect((yield* Effect.flip(runner.structured(request, Count)))._tag).toBe("BadOutput");
    expect(prompts()).toHaveLength(2);
  });
});
