/**
 * Gemini's hooks leave a line on its screen, and are silent on Esc and refusals. So Ember adds none:
 * it names the conversation, and reads its transcript.
 */

import { join } from "node:path";
import * as Schema from "effect/Schema";
import type {
  Additions,
  AgentLaunch,
  Attach,
  FileSearch,
  Place,
  TranscriptEntry,
} from "../../domain/attach/attach.ts";
import { flagValues, hasFlag, uuidAmong } from "../../domain/attach/commandLine.ts";
import { describeTool, finished } from "../../domain/attach/payloads.ts";
import { maybe, maybeText, shape } from "../../domain/json/shape.ts";
import { Content, textOf } from "../../domain/run/lineShapes.ts";
import type { AgentEvent } from "../../domain/status/agentEvent.ts";
import { geminiFolder } from "./folder.ts";
import { mcp } from "./mcp.ts";
import { skills } from "./skills.ts";

function additions({ args, newId }: AgentLaunch): Additions {
  const choosers = ["-r", "--resume", "--session-id", "--session-file"];
  return hasFlag(args, ...choosers)
    ? { conversation: uuidAmong(flagValues(args, ...choosers)) }
    : { conversation: newId, args: [`--session-id=${newId}`] };
}

const message = shape({
  id: Schema.String,
  timestamp: Schema.String,
  type: Schema.String,
  content: Content,
  toolCalls: maybe(Schema.Array(Schema.Struct({ name: Schema.String, args: maybe(Schema.Unknown) }))),
});
type Message = NonNullable<ReturnType<typeof message>>;

/** Tool results and the CLI's own context are recorded as the user's too. */
function promptIn({ type, content }: Message): string | null {
  const text = type === "user" ? textOf(content).trim() : "";
  return text === "" || text.startsWith("<session_context>") ? null : text;
}

function eventOf(record: Message): AgentEvent | null {
  if (record.type !== "gemini") {
    return promptIn(record) === null ? null : { type: "turnStarted" };
  }
  const [tool] = record.toolCalls ?? [];
  if (tool) {
    return { type: "toolStarted", summary: describeTool(tool.name, tool.args) };
  }
  const reply = textOf(record.content).trim();
  return reply === "" ? null : finished(reply);
}

const update = shape({ $set: Schema.Struct({ sessionId: maybeText, lastUpdated: maybeText }) });

/**
 * It sets the id again once a resumed conversation is loaded, a second or two after its input box
 * is up. A prompt sent before then is answered without the earlier turns, and then lost.
 */
function resumption(records: ReadonlyArray<unknown>): ReadonlyArray<TranscriptEntry> {
  const updates = records.flatMap((record) => update(record)?.$set ?? []);
  const index = updates.findLastIndex((fields) => fields.sessionId);
  const time = index < 0 ? null : updates.slice(index).find((fields) => fields.lastUpdated)?.lastUpdated;
  return time ? [{ at: Date.parse(time), event: { type: "sessionStarted" } }] : [];
}

/** A message is written again whenever it changes, and gets its tool calls only the second time. */
function transcriptReader(): (records: ReadonlyArray<unknown>) => ReadonlyArray<TranscriptEntry> {
  const told = new Set<string>();

  return (records) => {
    const messages = records.flatMap((record) => message(record) ?? []);
    const latest = new Map(messages.map((record) => [record.id, record]));

    const entries = [...latest.values()].flatMap((record) => {
      const event = eventOf(record);
      const key = `${record.id} ${event?.type}`;
      if (!event || told.has(key)) {
        return [];
      }
      told.add(key);
      return [{ at: Date.parse(record.timestamp), event }];
    });
    return [...resumption(records), ...entries];
  };
}

const projectRegistry = shape({ projects: Schema.Record(Schema.String, Schema.String) });
const header = shape({ sessionId: Schema.String });

function locateProjectsTranscripts(place: Place): FileSearch | null {
  try {
    const registry = JSON.parse(place.readText(join(geminiFolder(place), "projects.json")) ?? "{}");
    const projects = projectRegistry(registry)?.projects;
    const name = projects?.[place.cwd] ?? projects?.[place.cwd.toLowerCase()];
    return name
      ? { folder: join(geminiFolder(place), "tmp", name, "chats"), pattern: "session-*.jsonl" }
      : null;
  } catch {
    return null;
  }
}

export const attach: Attach = {
  commandLine: {
    plainArguments: [
      ...["--acp", "--experimental-acp", "-l", "--list-extensions", "--list-models", "--delete-session"],
      ...["hooks", "models", "skills"],
    ],
    flagsWithNames: ["-w", "--worktree", "-i", "--prompt-interactive", "-e", "--extensions"],
    conversationWords: [],
  },
  additions,
  resume: (conversation) => ["--resume", conversation],
  mcp,
  skills,

  transcript: {
    locate: (conversation, place) => ({
      folder: join(geminiFolder(place), "tmp"),
      pattern: `*/chats/session-*-${conversation.slice(0, 8)}.jsonl`,
    }),
    reader: transcriptReader,
    provesResumable: true,
    strays: {
      locate: locateProjectsTranscripts,
      conversationOf: (record) => header(record)?.sessionId ?? null,
      promptOf(record) {
        const fields = message(record);
        const text = fields && promptIn(fields);
        return fields && text ? { at: Date.parse(fields.timestamp), text } : null;
      },
    },
  },
};
