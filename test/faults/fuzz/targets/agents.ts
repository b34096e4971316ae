/** What agents' CLIs write: transcripts, hooks and the events of headless runs. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import * as Schema from "effect/Schema";
import { parseLines } from "../../../../layers/Transcripts/files.ts";
import { agents } from "../../../../src/agents/list.ts";
import { describeTool } from "../../../../src/domain/attach/payloads.ts";
import { editFromPatch, fileEdit } from "../../../../src/domain/chat/fileEdit.ts";
import { cleanMessage } from "../../../../src/domain/chat/input.ts";
import { outputLines } from "../../../../src/domain/chat/view/output.ts";
import { cleanBrief, neverACommand } from "../../../../src/domain/delivery/typing.ts";
import { jsonIn } from "../../../../src/domain/json/jsonIn.ts";
import { lessonsIn } from "../../../../src/domain/loop/run/prompts.ts";
import { causeOf } from "../../../../src/domain/run/failureCause.ts";
import { RunOutput } from "../../../../src/domain/run/RunOutput.ts";
import { decodeAnswer } from "../../../../src/domain/run/structuredAnswer.ts";
import { Glance } from "../../../../src/domain/usage/Glance.ts";
import { Ledger } from "../../../../src/domain/usage/Ledger.ts";
import { speakable } from "../../../../src/domain/voice/speakable.ts";
import { reportOfOutput, reportOfReply } from "../../../../src/domain/work/report.ts";
import { each, FIXTURES, fixture, jsonLines, records, type Targets, text } from "../target.ts";

const NOW = Date.UTC(2030, 0, 1);
const place = {
  cwd: "/code",
  userHome: "/home/me",
  environment: {},
  readText: () => null,
  exists: () => false,
};

function filesIn(folder: string, prefix = ""): string[] {
  const names = readdirSync(join(FIXTURES, folder)).filter((name) => name.startsWith(prefix));
  return names
    .sort((one, other) => Number(one.includes("-")) - Number(other.includes("-")))
    .map((name) => fixture(join(folder, name)));
}

function tally(agent: string, readings) {
  const glance = new Glance(agent, null);
  const ledger = new Ledger();
  const findings = readings.flatMap((reading) => reading?.findings ?? []);
  for (const finding of findings) {
    glance.take(finding, NOW);
    if (finding.kind === "bill") {
      ledger.bill(finding, NOW);
    } else if (finding.kind === "action") {
      ledger.act(finding.id, finding.action, NOW);
    }
  }
  glance.present(true);
  return findings;
}

function readTranscript({ id, attach, meter }, written: string) {
  const all = parseLines(Buffer.from(`${written}\n`));
  const { transcript } = attach;
  transcript?.reader()(all);
  transcript?.isUsers?.(all[0]);
  for (const record of all) {
    transcript?.strays?.conversationOf(record);
    transcript?.strays?.promptOf(record);
  }

  const fromFile = meter.transcript?.reader("/code");
  const fromHook = meter.hooks?.(place);
  const hook = attach.hooks?.();
  const readings = all.flatMap((record) => {
    const event = typeof record?.event === "string" ? record.event : "StatusLine";
    const payload = record?.event ? record.payload : record;
    hook?.(event, payload);
    return [fromFile?.(record), fromHook?.(event, payload)];
  });
  return tally(id, readings);
}

const HOOK_EVENTS = [
  ...["SessionStart", "UserPromptSubmit", "PreToolUse", "PermissionRequest", "PostToolUse", "Notification"],
  ...["Stop", "StopFailure", "SessionEnd", "BeforeAgent", "AfterAgent", "BeforeTool", "notify", "agentStop"],
];
const HOOK = {
  session_id: "c1",
  transcript_path: "/home/me/c1.jsonl",
  prompt: "Fix it",
  tool_name: "Bash",
  tool_input: { command: "npm test", file_path: "/code/a.ts" },
  notification_type: "permission_prompt",
  message: "Needs your permission",
  last_assistant_message: "**Done.**",
  error: "rate_limit",
};

function readHooks({ attach }, written: string) {
  const read = attach.hooks();
  return HOOK_EVENTS.map((event) => read(event, jsonIn(written)));
}

function readRun(agent, printed: string) {
  const output = new RunOutput(agent, { mode: "readOnly" });
  output.readStdout(printed);
  output.finish();
  output.rateLimit(NOW);
  return [output.conclude({ code: 0, signal: null }, NOW)];
}

function runsOf(id: string): string[] {
  const printed = filesIn(join("runs", id)).map((run) => JSON.parse(run).stdout.filter(jsonIn).join("\n"));
  return printed.filter((lines) => lines !== "");
}

const ran = agents.filter(({ verified }) => verified);
const REPLY =
  "# Done\n\n**Two** `things`, [a link](http://a.example/b):\n\n- LEARNED: one\n\n```ts\nx\n```\n| a | b |\n";
const PATCH = "--- a/a.ts\n+++ b/a.ts\n@@ -1,2 +1,2 @@\n same\n-old\n+new\n";

export const targets: Targets = {
  ...Object.fromEntries([
    ...ran.map((agent) => [
      `${agent.id}'s transcript`,
      records((written) => readTranscript(agent, written), filesIn("transcripts", agent.id), 400),
    ]),
    ...agents
      .filter(({ attach }) => attach.hooks)
      .map((agent) => [
        `${agent.id}'s hooks`,
        records((written) => readHooks(agent, written), jsonLines(HOOK), 150),
      ]),
    ...agents.map((agent) => [
      `${agent.id}'s headless run`,
      // Cursor could not be run, and is documented to print what Claude Code does.
      records((printed) => readRun(agent, printed), runsOf(agent.verified ? agent.id : "claude")),
    ]),
  ]),
  "a run's failure": text(
    (message) => causeOf({ kind: "failure", message }, NOW),
    [
      "429 Rate limit reached. Try again in 1h 2.5s",
      "You've hit your usage limit · resets 3pm (UTC)",
      "401 Invalid API key. Please run /login",
    ],
  ),
  "a structured answer": text(
    (reply) => decodeAnswer(Schema.Struct({ ok: Schema.Boolean }), reply),
    ['Here:\n```json\n{"ok": true}\n```\n', 'So {"a": "}"} and {"ok": true}.'],
  ),
  "a reply": text(each(reportOfReply, reportOfOutput, lessonsIn, outputLines), REPLY),
  "a reply that is read aloud": text((reply) => speakable({ text: reply, source: "transcript" }), REPLY),
  "a brief": text(each(cleanBrief, neverACommand, cleanMessage), "/fix @a.ts\r\n\x1b[201~ and @b"),
  "a tool's call": text((command) => describeTool("Bash", { command }), "npm test && ls"),
  "a tool's patch": text((patch) => editFromPatch("a.ts", patch), PATCH),
  "a tool's edit": text((after) => fileEdit("a.ts", "one\ntwo\n", after, true), "one\nthree\n", 100),
};
