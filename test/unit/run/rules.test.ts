import { join } from "node:path";
import * as Schema from "effect/Schema";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { pi } from "../../../src/agents/pi/agent.ts";
import { withParts } from "../../../src/domain/run/commandLines.ts";
import { causeOf } from "../../../src/domain/run/failureCause.ts";
import { parseSettings } from "../../../src/domain/run/settingsText.ts";
import { decodeAnswer } from "../../../src/domain/run/structuredAnswer.ts";

describe("a structured answer", () => {
  const Verdict = Schema.Struct({ verdict: Schema.String });

  test.for([
    ["bare", '{"verdict": "yes"}'],
    ["with a BOM and blank lines", '\ufeff\n\n{"verdict": "yes"}\n'],
    ["fenced, with CRLF", 'Here:\r\n```JSON\r\n{"verdict": "yes"}\r\n```\r\nAnything else?'],
    ["in prose with brackets", 'See [1] and {this}. So {"verdict": "yes"}, as in a[0].'],
    ["after a draft", 'First {"verdict": "no"}, but on reflection {"verdict": "yes"}'],
    ["after a fenced draft", '```json\n{"verdict": "no"}\n```\nOn reflection: {"verdict": "yes"}'],
    ["after a fence of code", '```ts\nconst a = { "b": 1 };\n```\n```json\n{"verdict": "yes"}\n```'],
    ["after a bracket that never closes", 'In the range [0, 5) I say {"verdict": "yes"}'],
    ["after very many references", `${"As [1] says. ".repeat(1000)}{"verdict": "yes"}`],
  ])("is found %s", ([_name, reply]) => {
    expect(decodeAnswer(Verdict, reply).success).toEqual({ verdict: "yes" });
  });

  test("is found whatever its strings hold", () => {
    const text = fc
      .array(fc.constantFrom("{", "}", "[", "]", '"', "\\", "```", "\n", "a"))
      .map((parts) => parts.join(""));
    const property = fc.property(
      text,
      fc.constantFrom(["", ""], ["So: ", "."], ["```json\n", "\n```"]),
      (verdict, wrap) => {
        expect(decodeAnswer(Verdict, wrap.join(JSON.stringify({ verdict }))).success).toEqual({ verdict });
      },
    );
    fc.assert(property, { seed: 1 });
  });

  test.for([
    ["no JSON", "Yes.", "no complete"],
    ["a wrong type", '{"verdict": 1}', "verdict"],
    ["a value that was cut short", '{"all": [{"verdict": "yes"}, {"verd', "no complete"],
    ["only openings", '{"a":['.repeat(200_000), "no complete"],
  ])("is not made up from %s", ([_name, reply, problem]) => {
    expect(decodeAnswer(Verdict, reply).failure).toContain(problem);
  });
});

describe("the cause of a failure", () => {
  const at = (day: number, hour: number, minute = 0, second = 0) =>
    new Date(2030, 2, day, hour, minute, second).getTime();
  const cause = (message: string, rest = {}) => causeOf({ kind: "failure", message, ...rest }, at(5, 12));

  test.for([
    ["Rate limit reached. Please try again in 1m30s.", at(5, 12, 1, 30)],
    ["Quota exceeded. Your quota will reset after 2h5m0s.", at(5, 14, 5)],
    ["Usage limit: try again in 1 day, 2 hours and 3 minutes", at(6, 14, 3)],
    ["You’ve hit your usage limit. Try again at 3:08 PM.", at(5, 15, 8)],
    ["You've hit your weekly limit · resets 9am", at(6, 9)],
    ["You’ve hit your usage limit. Try again at Mar 9th, 2030 12:15 AM.", at(9, 0, 15)],
    ["429 Too Many Requests", null],
    ["Rate limit. Try again in ... seconds", null],
  ])("%s is a rate limit", ([message, resetsAt]) => {
    expect(cause(message)).toEqual({ kind: "rateLimited", resetsAt });
  });

  test.for([
    ["Not logged in · Please run /login", "notSignedIn"],
    ["API key not valid. Please pass a valid API key.", "notSignedIn"],
    ["connect ECONNREFUSED 127.0.0.1:429", "other"],
    ["SyntaxError at main.js:401:7", "other"],
    ["Unterminated quotation mark", "other"],
    ["EDQUOT: disk quota exceeded, write", "other"],
    ["Cannot read src/login.ts", "other"],
  ])("%s is %s", ([message, kind]) => {
    expect(cause(message).kind).toBe(kind);
  });

  test("a status outweighs the words", () => {
    expect(cause("Check your quota", { status: 401 }).kind).toBe("notSignedIn");
    expect(cause("", { status: 429, retryAfterSeconds: 60 }).resetsAt).toBe(at(5, 12, 1));
  });
});

test("a command line is allowed with its parts, and quotes keep theirs", () => {
  const line = `lint 'a && b' && test "c \\" | d" 2>&1 | tail; done`;
  expect(withParts([line])).toEqual([
    line,
    "lint 'a && b'",
    'test "c \\" | d" 2>&1',
    "tail",
    "done",
    'test "c \\" | d"',
  ]);
});

test("a CLI's settings are read as people save them, and a fault has its line", () => {
  expect(parseSettings('\ufeff// Mine\r\n{\r\n\r\n"a": 1,\r\n}\r\n', "s.json")).toEqual({ a: 1 });
  expect(parseSettings("", "s.json")).toEqual({});
  expect(() => parseSettings('{\n"a": 1\n"b": 2}', "s.json")).toThrow("line 3 of s.json");
});

test("Pi's connectors are looked for in its folder, even where a variable names that with a tilde", () => {
  const context = {
    access: { mode: "connectors", tools: [] },
    environment: { PI_CODING_AGENT_DIR: "~/work/pi" },
    userHome: "/home/me",
  };
  expect(pi.headless.survey(context)).toEqual({
    servers: { file: join("/home/me", "work", "pi", "mcp.json") },
  });
});
