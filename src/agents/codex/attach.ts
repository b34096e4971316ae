import { join } from "node:path";
import * as Schema from "effect/Schema";
import type { Additions, AgentLaunch, Attach, AttachTools, HookReading } from "../../domain/attach/attach.ts";
import { flagValues, hasFlag, uuidAmong } from "../../domain/attach/commandLine.ts";
import { eachRecord, finished } from "../../domain/attach/payloads.ts";
import { maybe, maybeText, shape } from "../../domain/json/shape.ts";
import type { AgentEvent } from "../../domain/status/agentEvent.ts";
import { mcp } from "./mcp.ts";
import { skills } from "./skills.ts";
import { codexHome, readConfigs } from "./userConfig.ts";

const notifySetting = shape({ notify: Schema.optionalKey(Schema.Array(Schema.String)) });

/** Codex has one `notify`, so Ember's must call the user's. Null if theirs cannot be told. */
function usersNotify(launch: AgentLaunch): ReadonlyArray<string> | null {
  const configs = readConfigs(launch);
  if (configs === null) {
    return null;
  }

  let notify: ReadonlyArray<string> = [];
  for (const config of configs) {
    const setting = notifySetting(config);
    if (!setting) {
      return null;
    }
    notify = setting.notify ?? notify;
  }
  return notify;
}

/** Added hooks would raise a review dialog. `notify` raises none, and OSC 7501 tells the rest. */
function additions(launch: AgentLaunch, { client }: AttachTools): Additions {
  const { args } = launch;
  const conversation = args.includes("resume") ? uuidAmong(args) : undefined;
  const isOverridden = flagValues(args, "-c", "--config").some((setting) => /^\s*notify\s*=/.test(setting));
  const users = isOverridden || hasFlag(args, "--remote", "--cloud") ? null : usersNotify(launch);
  if (users === null) {
    return { conversation };
  }
  // JSON's arrays of strings are TOML's too.
  return { conversation, args: ["-c", `notify=${JSON.stringify([...client, "notify", ...users])}`] };
}

const turnComplete = shape({
  type: Schema.Literal("agent-turn-complete"),
  "thread-id": maybeText,
  "last-assistant-message": maybeText,
});

function readNotification(_event: string, payload: unknown): HookReading {
  const turn = turnComplete(payload);
  return turn
    ? { events: [finished(turn["last-assistant-message"])], conversation: turn["thread-id"] }
    : { events: [] };
}

const eventRecord = shape({
  type: Schema.Literal("event_msg"),
  payload: Schema.Struct({ type: Schema.String, error: maybe(Schema.Struct({ message: Schema.String })) }),
});

/** What `notify` is silent on. */
function readRecord(record: unknown): AgentEvent | null {
  const payload = eventRecord(record)?.payload;
  switch (payload?.type) {
    case "task_started":
      return { type: "turnStarted" };
    case "turn_aborted":
      return { type: "interrupted" };
    case "task_complete":
      return payload.error ? { type: "failed", message: payload.error.message } : null;
    default:
      return null;
  }
}

/** A subagent's source is an object. The request for a thread's title has no transcript at all. */
const usersThread = shape({
  type: Schema.Literal("session_meta"),
  payload: Schema.Struct({ source: maybeText }),
});

export const attach: Attach = {
  commandLine: {
    plainArguments: ["agents", "completion", "debug", "doctor", "features", "plugin", "sandbox", "update"],
    flagsWithNames: ["-p", "--profile", "-C", "--cd", "--add-dir", "resume", "fork"],
    conversationWords: ["resume", "fork"],
  },
  additions,
  resume: (conversation) => ["resume", conversation],
  mcp,
  skills,
  hooks: () => readNotification,

  transcript: {
    locate: (conversation, place) => ({
      folder: join(codexHome(place), "sessions"),
      pattern: `*/*/*/rollout-*-${conversation}.jsonl`,
    }),
    reader: () => eachRecord(readRecord),
    heldOpen: (file) =>
      /rollout-[^\\/]*-([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\.jsonl$/.exec(file)?.[1] ?? null,
    isUsers: (firstRecord) => usersThread(firstRecord) !== undefined,
  },
};
