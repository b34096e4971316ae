import { join } from "node:path";
import type { ChatLaunch, ChatStart } from "../../../domain/chat/runtime.ts";
import { isTrusted } from "./trust.ts";

const PROTOCOL = [
  "--print",
  "--input-format=stream-json",
  "--output-format=stream-json",
  "--verbose",
  "--include-partial-messages",
  "--permission-prompt-tool=stdio",
  "--thinking-display=summarized",
];

function originFlags({ origin, newId }: ChatStart): ReadonlyArray<string> {
  switch (origin.kind) {
    case "new":
      return [`--session-id=${newId}`];
    case "resume":
      return [`--resume=${origin.conversation}`];
    case "branch":
      return [
        `--resume=${origin.conversation}`,
        "--fork-session",
        `--session-id=${newId}`,
        ...(origin.mark === null ? [] : [`--resume-session-at=${origin.mark}`]),
      ];
  }
}

/** Leaving out a project's settings also leaves out its instructions, which run nothing. */
function untrustedFlags({ cwd, readText }: ChatStart): ReadonlyArray<string> {
  const instructions = join(cwd, "CLAUDE.md");
  const added = readText(instructions) ? [`--append-system-prompt-file=${instructions}`] : [];
  return ["--setting-sources=user", ...added];
}

// Flags are written `--flag=value`, because several would otherwise take the words after them.
export function launch(start: ChatStart): ChatLaunch {
  return {
    args: [
      ...PROTOCOL,
      ...originFlags(start),
      ...(start.model === null ? [] : [`--model=${start.model}`]),
      ...(start.thinking === null ? [] : [`--effort=${start.thinking}`]),
      // It searches through its shell unless these are named, and plan mode has no shell. They allow no more
      // than it may read anyway.
      "--allowedTools=Glob(./**),Grep(./**)",
      // The mode is the user's to choose, and the chat shows which it is.
      "--disallowedTools=EnterPlanMode",
      ...(isTrusted(start) ? [] : untrustedFlags(start)),
      ...start.attached.args,
    ],
    environment: { ...start.attached.environment, CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS: "1" },
  };
}
