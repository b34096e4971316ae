import * as Result from "effect/Result";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { defaultConfig } from "../../../src/domain/loop/config.ts";
import { decodeConfig, decodeState } from "../../../src/domain/loop/decode.ts";
import { detectChecks } from "../../../src/domain/loop/detectChecks.ts";
import { withLearned } from "../../../src/domain/loop/memory.ts";
import { pendingSlices, readySlices } from "../../../src/domain/loop/order.ts";
import { parsePrd } from "../../../src/domain/loop/prd/parse.ts";
import { resetState } from "../../../src/domain/loop/reset.ts";
import { emptyState } from "../../../src/domain/loop/state.ts";
import { syncState } from "../../../src/domain/loop/sync/sync.ts";

function sync(files: Record<string, string>, state = emptyState("")) {
  const prds = Object.entries(files).map(([name, text]) => parsePrd(name, text));
  return syncState(state, { prds, unreadable: [], warnings: [] }, "/shop", "now");
}

const one = (text: string, state?) => sync({ "001-a.md": text }, state);
const ids = (slices) => slices.map(({ id }) => id);
const standing = ({ state }) =>
  Object.values(state.prds["001"].criteria).map(({ id, text, status }) => `${id} ${text} ${status}`);

/** As the loop leaves a criterion. */
function finish(earlier, id: string, status = "done") {
  const state = structuredClone(earlier);
  const slice = `001:${id.toLowerCase()}`;
  state.slices[slice].status = status;
  if (status === "done" || status === "unproven") {
    Object.assign(state.prds["001"].criteria[id], {
      status,
      completedBySlice: slice,
      receipt: { commit: "abc" },
    });
  }
  return state;
}

function withFix(earlier, id: string, status: string) {
  const state = finish(earlier, id, "failed");
  const failed = state.slices[`001:${id.toLowerCase()}`];
  state.slices["001:fix-1"] = {
    ...failed,
    id: "001:fix-1",
    kind: "fix",
    status,
    reviewIterations: 3,
    fix: { findings: ["Wrong"] },
  };
  return state;
}

describe("a second sync", () => {
  const first = finish(one("- [ ] AC-1 One\n- [ ] AC-2 Two").state, "AC-001");

  test("keeps progress through new wrapping, emphasis and a full stop", () => {
    const again = one("* **AC-001:**\n  **One**.\n* AC-002 Two\n* AC-003 Three", first);
    expect(again.changes).toEqual({ added: ["001 AC-003"], reopened: [], removed: [], ticked: [] });
    expect(again.state.prds["001"].criteria["AC-001"]).toMatchObject({
      status: "done",
      receipt: { commit: "abc" },
    });
  });

  test("reopens a reworded criterion, without its receipt", () => {
    const again = one("- [ ] AC-1 One more\n- [ ] AC-2 Two", first);
    expect(again.changes.reopened).toEqual(["001 AC-001"]);
    expect(again.state.prds["001"].criteria["AC-001"]).not.toHaveProperty("receipt");
    expect(readySlices(again.state)[0]).toMatchObject({ id: "001:ac-001", title: "One more" });
  });

  test("gives a blocked criterion that was reworded a fresh start", () => {
    const blocked = withFix(first, "AC-002", "blocked");
    expect(pendingSlices(one("- [ ] AC-1 One\n- [ ] AC-2 Two", blocked).state)).toEqual([]);
    const again = one("- [ ] AC-1 One\n- [ ] AC-2 Deux", blocked);
    expect(Object.keys(again.state.slices)).toEqual(["001:ac-001", "001:ac-002"]);
    expect(ids(pendingSlices(again.state))).toEqual(["001:ac-002"]);
  });

  test("follows a criterion that has no id, or was renumbered, by its words", () => {
    expect(standing(one("- [ ] Zero\n- [ ] One\n- [ ] Two", first))).toEqual([
      "AC-003 Zero pending",
      "AC-001 One done",
      "AC-002 Two pending",
    ]);
    const renumbered = one("- [ ] AC-1 Zero\n- [ ] AC-2 One", first);
    expect(standing(renumbered)).toEqual(["AC-001 Zero pending", "AC-002 One done"]);

    expect(ids(pendingSlices(renumbered.state))).toEqual(["001:ac-001"]);
  });

  test("gives a new criterion nothing of a done one with the same words", () => {
    expect(standing(one("- [ ] One\n- [ ] Two\n- [ ] One", first))[2]).toBe("AC-003 One pending");
    expect(standing(one("- [ ] AC-8 One\n- [ ] AC-9 One", first))).toEqual([
      "AC-008 One done",
      "AC-009 One pending",
    ]);
  });

  test("believes a tick and its removal, but no new tick during a run", () => {
    const ticked = "- [ ] AC-1 One\n- [x] AC-2 Two";
    expect(standing(one(ticked, { ...first, currentRun: {} }))[1]).toBe("AC-002 Two pending");
    const after = one(ticked, first);
    expect(after.state.prds["001"].status).toBe("completed");
    expect(ids(pendingSlices(one("- [ ] AC-1 One\n- [ ] AC-2 Two", after.state).state))).toEqual([
      "001:ac-002",
    ]);
  });

  test("drops a removed criterion, and keeps the progress of a PRD that is away", () => {
    expect(one("- [ ] AC-1 One", first).changes.removed).toEqual(["001 AC-002"]);
    const away = sync({}, first).state;
    expect(pendingSlices(away)).toEqual([]);
    expect(standing(sync({ "1-renamed.md": "- AC-1 One" }, away))).toEqual(["AC-001 One done"]);
  });

  test("after any edits, changes nothing more, and leaves one pending slice for each open criterion", () => {
    const line = fc.tuple(
      fc.constantFrom("[ ]", "[x]"),
      fc.constantFrom("", "AC-1", "AC-2", "AC-5"),
      fc.constantFrom("One", "Two", "Six"),
    );
    const file = fc
      .uniqueArray(line, { selector: (parts) => parts[1] || parts[2] })
      .map((lines) => lines.map((parts) => `- ${parts.join(" ")}`).join("\n"));
    const property = fc.property(fc.array(file, { minLength: 1, maxLength: 4 }), (edits) => {
      const state = edits.reduce((before, text) => one(text, before).state, first);
      expect(one(edits.at(-1), state).state).toEqual(state);
      const open = Object.values(state.prds["001"].criteria).filter(({ status }) => status === "pending");
      expect(pendingSlices(state).map(({ title }) => title)).toEqual(open.map(({ text }) => text));
    });
    fc.assert(property, { seed: 3, numRuns: 200 });
  });
});

test("order follows dependencies, then priority", () => {
  const { state } = sync({
    "1-a.md": "Priority: low\n\n- [ ] A",
    "2-b.md": "Priority: P0\nDepends-On: 1\n\n- [ ] B",
    "login.md": "- [ ] C",
  });
  expect(ids(pendingSlices(state))).toEqual(["login:ac-001", "001:ac-001", "002:ac-001"]);
  expect(ids(readySlices(state))).toEqual(["login:ac-001", "001:ac-001"]);
});

test("a cycle and a repeated id are named", () => {
  const needs = (id: number) => `Depends-On: ${id}\n\n- [ ] A`;
  expect(
    sync({ "1-a.md": needs(2), "2-b.md": needs(3), "3-c.md": needs(1), "003-d.md": needs(1) }).faults,
  ).toEqual([
    "docs/prd/3-c.md and docs/prd/003-d.md have the same id, 003. Rename all but one.",
    expect.stringContaining("001 → 002 → 003 → 001"),
  ]);
});

test("reset retries what is stuck with its findings, and `all` forgets the fixes", () => {
  const fresh = one("- [ ] One\n- [ ] Two\n- [ ] Three\n- [ ] Four").state;
  const stuck = finish(
    finish(withFix(finish(fresh, "AC-001"), "AC-002", "blocked"), "AC-003", "unproven"),
    "AC-004",
    "running",
  );

  const some = resetState({ ...stuck, currentRun: {} }, false, "now");
  expect(some.slices).toEqual(["001:fix-1", "001:ac-003", "001:ac-004"]);
  expect(readySlices(some.state)[0]).toMatchObject({ reviewIterations: 0, fix: { findings: ["Wrong"] } });
  expect(some.state.currentRun).toBeNull();
  expect(standing(some).map((line) => line.split(" ")[2])).toEqual(["done", "pending", "pending", "pending"]);

  const all = resetState(stuck, true, "now");
  expect(ids(readySlices(all.state))).toEqual(["001:ac-002", "001:ac-003", "001:ac-004"]);
  expect(all.state.slices).not.toHaveProperty(["001:fix-1"]);
});

test("another tool's state keeps its progress, its spelling of ids and its own keys", () => {
  const theirs = {
    version: 1,
    theirKey: true,
    prds: {
      1: {
        id: "1",
        note: "kept",
        criteria: {
          "AC-1": { id: "AC-1", text: "A link", status: "done" },
          "AC-2": { id: "AC-2", text: "Two" },
        },
      },
    },
    slices: {
      "1:ac-1": { id: "1:ac-1", prdId: "1", status: "done", criterionIds: ["AC-1"] },
      "1:tracer": { id: "1:tracer", prdId: "1", kind: "tracer", criterionIds: ["AC-2"], attempts: 2 },
    },
    history: [{ sliceId: "1:ac-1", verdict: "done", tokens: 5 }],
  };
  const { state, changes } = one(
    "- [ ] AC-1 A link\n  expires\n- [ ] AC-2 Two",
    Result.getOrThrow(decodeState(JSON.stringify(theirs))),
  );
  expect(Object.values(changes).flat()).toEqual([]);
  expect(state).toMatchObject({ theirKey: true, prds: { 1: { note: "kept" } }, history: [{ tokens: 5 }] });
  expect(readySlices(state)).toMatchObject([{ id: "1:tracer", attempts: 2 }]);
});

test("a config is laid over the defaults by section, as people type it", () => {
  const text =
    '{ // ours\n"Runner": {"type": "x", "timeout_ms": "5000"}, "loop": null, "checks": {"default": "make", "enabeld": false,},}';
  expect(Result.getOrThrow(decodeConfig(text))).toEqual({
    config: {
      ...defaultConfig,
      runner: { ...defaultConfig.runner, type: "x", timeoutMs: 5000 },
      checks: { ...defaultConfig.checks, default: ["make"] },
    },
    warnings: [expect.stringContaining("Did you mean checks.enabled?")],
  });
});

test.for<[string, RegExp]>([
  ['{\n"loop": {}\n"checks": {}}', /line 2: A comma is missing/],
  ['{"loop": {"maxAfkSlices": 0}}', /at loop\.maxAfkSlices: .*greater than 0/],
  ['{"runner": {"timeoutMs": "600.000"}}', /at runner\.timeoutMs/],
  ['{"version": 2}', /newer Ember/],
  ["[]", /must hold an object/],
])("the config %j is refused", ([text, message]) => {
  expect(Result.merge(decodeConfig(text))).toMatch(message);
});

const manifest = (scripts, rest = {}) => JSON.stringify({ scripts, ...rest });

test.for<[Record<string, string>, string[]]>([
  [
    { "package.json": manifest({ test: "vitest", lint: "eslint .", typecheck: "tsc", dev: "vite" }) },
    ["npm run typecheck", "npm run lint", "npm test"],
  ],
  [{ "package.json": manifest({ test: "bun test" }), "bun.lock": "" }, ["bun run test"]],
  [
    {
      "package.json": manifest(
        { test: "jest --watchAll", lint: "eslint --fix", build: "vite build" },
        { packageManager: "pnpm@9" },
      ),
    },
    ["pnpm run build"],
  ],
  [
    {
      "package.json": manifest({ test: "jest --watchAll=false" }, { devDependencies: { typescript: "5" } }),
      "tsconfig.json": "",
    },
    ["npx tsc --noEmit", "npm test"],
  ],
  [{ "package.json": manifest({ test: 'echo "Error: no test specified" && exit 1' }) }, []],
  [{ "package.json": "{ broken", Makefile: "test: all\n\tgo\nlint := 1\n" }, ["make test"]],
  [
    { "pyproject.toml": "[tool.ruff]\n[tool.pytest.ini_options]", "uv.lock": "" },
    ["uv run ruff check .", "uv run pytest"],
  ],
  [{ "go.mod": "", "Cargo.toml": "", Makefile: "test:" }, ["cargo test", "go vet ./...", "go test ./..."]],
  [{ gradlew: "", "build.gradle.kts": "" }, ["./gradlew check"]],
])("checks are detected in %j", ([files, checks]) => {
  expect(detectChecks({ names: new Set(Object.keys(files)), texts: new Map(Object.entries(files)) })).toEqual(
    checks,
  );
});

test("what was learned joins its list once, and the rest of the memory stays", () => {
  const memory = "# Ours\r\n\r\n## Learnings\r\n\r\n- Money is in cents.\r\n\r\n## Style\r\n\r\nTabs.\r\n";
  expect(withLearned(memory, ["money is in cents", " "])).toBe(memory);
  expect(withLearned(memory, ["Two\nlines"])).toBe(memory.replace("cents.\r\n", "cents.\r\n- Two lines\r\n"));
  expect(withLearned("", ["First"])).toMatch(/\n\n## Learnings\n\n- First\n$/);
});
