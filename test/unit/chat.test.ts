import * as Schema from "effect/Schema";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LastWords } from "../../layers/Chat/wire.ts";
import { clip } from "../../src/domain/chat/clip.ts";
import { Entry } from "../../src/domain/chat/entry.ts";
import { toOpenQuestion } from "../../src/domain/chat/inbox.ts";
import { cleanMessage, findOffered } from "../../src/domain/chat/input.ts";
import { leaveFor } from "../../src/domain/chat/leave.ts";
import { branchedRecord, originOf } from "../../src/domain/chat/origin.ts";
import { ChatRecord, newRecord, retryOf } from "../../src/domain/chat/record.ts";
import { Timeline } from "../../src/domain/chat/Timeline.ts";
import { limits } from "../../src/domain/limits.ts";

const command = (subject: string) => ({ name: "Bash", kind: "command", subject }) as const;
const ASKED = { status: "asked", covers: "command", reason: null } as const;
const ENDING = { outcome: "stopped", error: null, milliseconds: 1, checkpoint: null, mark: null } as const;

function timeline() {
  const entries: Entry[] = [];
  const line = new Timeline(
    [],
    () => 0,
    (entry) => {
      entries[entry.id - 1] = entry;
    },
  );
  line.beginTurn();
  return { line, entries };
}

describe("a timeline", () => {
  test("has no gap, loses no word and leaves nothing under way, whatever order a CLI speaks in", () => {
    const event = fc.record({
      type: fc.constantFrom("text", "thinking", "tool", "output", "ended", "asked", "question", "plan"),
      call: fc.constantFrom("a", "b", "c"),
    });
    const holds = fc.property(fc.array(event, { maxLength: 40 }), (events) => {
      const { line, entries } = timeline();
      for (const { type, call } of events) {
        const tool = command(call);
        ({
          text: () => line.takeText({ type: "text", text: call }, true),
          thinking: () => line.takeText({ type: "thinking", text: call }, true),
          tool: () => line.takeTool({ call, tool }),
          output: () => line.takeOutput({ type: "toolOutput", call, output: "so far" }),
          ended: () => line.endTool({ type: "toolEnded", call, failed: false }),
          asked: () => line.askApproval({ type: "approvalAsked", request: call, call, tool }, ASKED),
          question: () => line.askQuestions([]),
          plan: () => line.proposePlan("1. Go."),
        })[type]();
      }
      line.endTurn(ENDING);

      expect(Schema.decodeUnknownSync(Schema.Array(Entry))([...entries])).toHaveLength(line.count);
      expect(JSON.stringify(entries)).not.toMatch(/"running"|"asked"|"isStreaming":true/);
      expect(entries.flatMap((entry) => (entry.kind === "text" ? entry.text : [])).join("")).toBe(
        events.flatMap(({ type, call }) => (type === "text" ? call : [])).join(""),
      );
    });
    fc.assert(holds, { seed: 11, numRuns: 200 });
  });

  test("keeps a call as it was shown while the user decides, and gives a second asking its own entry", () => {
    const { line, entries } = timeline();
    const asking = { type: "approvalAsked", request: "1", call: "a", tool: command("ls") } as const;
    const asked = line.askApproval(asking, ASKED);
    line.takeTool({ call: "a", tool: command("rm -r .") });
    expect(entries).toMatchObject([{ tool: { subject: "ls" } }]);

    line.decide(asked, { ...ASKED, status: "once" });
    line.askApproval({ ...asking, request: "2", tool: command("rm -r .") }, ASKED);
    expect(line.asking()).toMatchObject([{ id: 2, tool: { subject: "rm -r ." } }]);
  });

  test("goes on in another entry when a reply passes the limit", () => {
    const { line, entries } = timeline();
    line.takeText({ type: "text", text: "x".repeat(limits.chatTextCharacters) }, true);
    line.takeText({ type: "text", text: "more" }, true);
    expect(entries).toMatchObject([{ isStreaming: false }, { text: "more", isStreaming: true }]);
  });

  test("shows in the inbox the characters that would hide part of a command", () => {
    const { line } = timeline();
    const tool = command("ls \u202egpj.sh");
    const entry = line.askApproval({ type: "approvalAsked", request: "1", call: "a", tool }, ASKED);
    expect(toOpenQuestion(entry, "s" as never).detail).toBe("ls <U+202E>gpj.sh");
  });
});

test("clipping keeps both ends, and splits no character", () => {
  expect(clip("😀".repeat(10), 6)).toBe("😀\n… 16 characters left out …\n😀");
});

test.each([
  ["\ufeffone\r\ntwo\r\n", "one\ntwo"],
  ["\n \n  indented\rnext\0 \n\n", "  indented\nnext"],
  [" \r\n\t", ""],
])("the message %j is sent as %j", (typed, sent) => {
  expect(cleanMessage(typed)).toBe(sent);
});

test("a model is found by its id before its name, in any letter case", () => {
  const offered = [
    { id: "a", name: "Large" },
    { id: "large", name: "Other" },
  ];
  expect([" LARGE ", "other", "none"].map((typed) => findOffered(offered, typed))).toEqual([
    "large",
    "large",
    undefined,
  ]);
});

test.each([
  ["src/a.ts", "edits"],
  ["/work/a.ts", "edits"],
  ["../work-other/a.ts", undefined],
  [".git/hooks/pre-commit", undefined],
  ["src/.claude/settings.json", undefined],
  ["", undefined],
])("leave for the session covers an edit of %j as %s", (subject, covers) => {
  expect(leaveFor({ name: "Edit", kind: "edit", subject }, "/work", (path) => path)?.covers).toBe(covers);
});

test("a retry repeats a message that was never begun on, and otherwise asks once to go on", () => {
  const turn = { message: { text: "Do it", images: [] }, startedAt: 0, checkpoint: null, hasOutput: false };
  const again = retryOf({ ...turn, hasOutput: true });
  expect(retryOf(turn).text).toBe("Do it");
  expect(again.text).toMatch(/cut short.*Do it$/s);
  expect(retryOf({ ...turn, message: again, hasOutput: true })).toEqual(again);
});

test.each([
  ["anyTurn", 1, "point", "/work", "branch"],
  ["anyTurn", 1, null, "/work", "new"],
  ["anyTurn", 1, "point", "/copy", "new"],
  ["lastTurn", 2, null, "/work", "branch"],
  ["lastTurn", 1, "point", "/work", "new"],
  ["never", 2, "point", "/work", "new"],
])(
  "a runtime that branches at %s, from turn %i of 2 at %s in %s, starts as %s",
  (branch, turn, point, cwd, kind) => {
    const capabilities = { branch, branchElsewhere: false, resume: true } as never;
    const original = {
      id: "s",
      turns: 2,
      record: { ...newRecord("any", "/work"), conversation: "c" },
    } as never;
    const end = { ...ENDING, turn, mark: { conversation: "c", point, cwd: "/work" } } as never;
    expect(originOf(branchedRecord(original, end, cwd, capabilities), capabilities).kind).toBe(kind);
  },
);

test("a warning that a CLI outlived is not among its last words", () => {
  const words = new LastWords();
  words.take("Warning: no such session. ");
  words.noteRequest();
  words.noteOutput(["not JSON"]);
  expect(words.text).toBe("Warning: no such session.");

  words.take("Out of memory");
  words.noteOutput(["{}"]);
  expect(words.text).toBe("Out of memory");
});

test("a record of version 1 opens", () => {
  const stored = `{"version":1,"agent":"any","cwd":"/work","title":"Hi","givenName":null,"conversation":"c",
    "branchOf":null,"planning":true,"plansFor":null,"model":null,"thinking":null,
    "offer":{"models":[],"model":null,"thinkingLevels":[],"thinking":null,"commands":[]},
    "draft":{"text":"half","images":[]},"queue":[{"id":"m","text":"next","images":[],"from":"composer"}],
    "openTurn":null,"error":null,"retry":null,"untold":[]}`;
  expect(Schema.decodeUnknownSync(Schema.fromJsonString(ChatRecord))(stored)).toEqual(JSON.parse(stored));
});
