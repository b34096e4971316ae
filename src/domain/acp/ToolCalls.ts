/** One turn's tool calls. The protocol sends only what has changed of a call, so each is put together here. */
import type { ToolKind as ProtocolKind, ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { ChatEvent } from "../chat/events.ts";
import { fileEdit } from "../chat/fileEdit.ts";
import { inputDetail } from "../chat/inputDetail.ts";
import type { FileEdit, ToolCall, ToolKind } from "../chat/tool.ts";
import { maybeText, shape } from "../json/shape.ts";
import type { Dialect } from "./dialect.ts";

const KINDS: Readonly<Partial<Record<ProtocolKind, ToolKind>>> = {
  execute: "command",
  edit: "edit",
  delete: "edit",
  move: "edit",
  read: "read",
  search: "search",
  fetch: "fetch",
};

export function kindOf({ kind }: ToolCallUpdate): ToolKind {
  return (kind && KINDS[kind]) ?? "other";
}

interface Known {
  name: string;
  kind: ToolKind;
  title: string;
  input: object;
  paths: ReadonlyArray<string>;
  detail: string | undefined;
  edits: ReadonlyArray<FileEdit> | undefined;
  parent: string | undefined;
  isHidden: boolean;
  hasEnded: boolean;
  /** What was last said of it, so that an update that changes nothing says nothing. */
  told: string;
}

const inputFields = shape({
  command: maybeText,
  filePath: maybeText,
  pattern: maybeText,
  query: maybeText,
  url: maybeText,
  prompt: maybeText,
});

function diffsIn({ content }: ToolCallUpdate) {
  return (content ?? []).filter((part) => part.type === "diff");
}

/** `areWhole` is false where a CLI's texts are only the piece that is replaced. */
export function editsIn(update: ToolCallUpdate, areWhole: boolean): ReadonlyArray<FileEdit> | undefined {
  const edits = diffsIn(update).map(({ path, oldText, newText }) =>
    fileEdit(path, oldText ?? "", newText, areWhole || !oldText),
  );
  return edits.length > 0 ? edits : undefined;
}

export function textIn({ content }: ToolCallUpdate): string | undefined {
  const texts = (content ?? []).flatMap((part) =>
    part.type === "content" && part.content.type === "text" ? [part.content.text] : [],
  );
  return texts.length > 0 ? texts.join("\n") : undefined;
}

function subjectOf({ kind, title, input, paths, edits }: Known): string {
  const { command, filePath, pattern, query, url, prompt } = inputFields(input) ?? {};
  switch (kind) {
    case "command":
      return command ?? title;
    case "edit":
      return edits?.[0]?.path ?? paths[0] ?? "";
    case "read":
      return paths[0] ?? filePath ?? title;
    case "search":
      return pattern ?? query ?? title;
    case "fetch":
      return url ?? query ?? title;
    case "subagent":
      return prompt ?? title;
    case "other":
      return "";
  }
}

function describe(known: Known): ToolCall {
  const { name, kind, edits, detail, input } = known;
  const needsInput = kind === "other" || (kind === "edit" && !edits);
  return {
    name,
    kind,
    subject: subjectOf(known),
    ...(needsInput ? inputDetail(input) : {}),
    ...(detail ? { detail } : {}),
    ...(edits ? { edits } : {}),
  };
}

export class ToolCalls {
  readonly #dialect: Dialect;
  readonly #emit: (event: ChatEvent) => void;
  readonly #calls = new Map<string, Known>();

  constructor(dialect: Dialect, emit: (event: ChatEvent) => void) {
    this.#dialect = dialect;
    this.#emit = emit;
  }

  /** The call of the latest sub-agent that is still running. */
  runningSubagent(): string | undefined {
    return [...this.#calls].findLast(([, { kind, hasEnded }]) => kind === "subagent" && !hasEnded)?.[0];
  }

  /** Gives the call as it now stands. */
  receive(update: ToolCallUpdate, isRequest = false): ToolCall {
    const call = update.toolCallId;
    const reading = this.#dialect.readCall(update, isRequest);
    const known = this.#calls.get(call) ?? this.#blank(update, reading.parent);
    this.#calls.set(call, known);

    known.name = reading.name ?? update.name ?? known.name;
    known.kind = reading.kind ?? (known.kind === "other" ? kindOf(update) : known.kind);
    known.title = update.title ?? known.title;
    known.input = typeof update.rawInput === "object" ? { ...known.input, ...update.rawInput } : known.input;
    known.paths = update.locations?.length ? update.locations.map(({ path }) => path) : known.paths;
    known.detail = reading.detail ?? known.detail;
    known.isHidden ||= reading.isHidden === true;
    // A diff with the file's own line numbers never gives way to one without.
    if (reading.edits && (reading.edits[0]?.isPlaced || !known.edits?.[0]?.isPlaced)) {
      known.edits = reading.edits;
    }

    const tool = describe(known);
    if (known.isHidden || known.hasEnded) {
      return tool;
    }
    const told = JSON.stringify(tool);
    if (told !== known.told) {
      known.told = told;
      this.#emit({ type: "tool", call, tool, parent: known.parent });
    }

    const { output } = reading;
    if (update.status === "completed" || update.status === "failed") {
      known.hasEnded = true;
      const failed = update.status === "failed" || reading.failed === true;
      this.#emit({ type: "toolEnded", call, failed, refused: failed && reading.refused, output });
    } else if (output !== undefined) {
      this.#emit({ type: "toolOutput", call, output });
    }
    return tool;
  }

  #blank({ title, kind }: ToolCallUpdate, parent: string | true | undefined): Known {
    return {
      name: title ?? kind ?? "tool",
      kind: "other",
      title: "",
      input: {},
      paths: [],
      detail: undefined,
      edits: undefined,
      parent: parent === true ? this.runningSubagent() : parent,
      isHidden: false,
      hasEnded: false,
      told: "",
    };
  }
}
