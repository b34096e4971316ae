/** The tool calls that are under way, Claude Code's own sub-agents among them. */
import * as Schema from "effect/Schema";
import type { ChatStart, Wire } from "../../../domain/chat/runtime.ts";
import type { ToolCall } from "../../../domain/chat/tool.ts";
import { maybe, maybeText, shape } from "../../../domain/json/shape.ts";
import { Content, textOf } from "../../../domain/run/lineShapes.ts";
import { MOST_OPEN_CALLS, RecentMap } from "../../../domain/usage/RecentMap.ts";
import { draftsPlan } from "./planRules.ts";
import { editMade, toolCallOf } from "./toolCall.ts";
import { unframed } from "./unframed.ts";

/** A question and a plan have entries of their own, and `ToolSearch` only loads another tool. */
const WITHOUT_CARD = ["AskUserQuestion", "ExitPlanMode", "ToolSearch"];

const resultBlock = shape({
  tool_use_id: Schema.String,
  content: maybe(Content),
  is_error: maybe(Schema.Boolean),
});

const resultLine = shape({
  message: Schema.Struct({ content: Schema.Array(Schema.Unknown) }),
  tool_use_result: maybe(Schema.Unknown),
  tool_result_meta: maybe(Schema.Array(Schema.Struct({ id: Schema.String, non_execution_kind: maybeText }))),
});

const taskLine = shape({
  task_id: Schema.String,
  tool_use_id: maybeText,
  status: maybeText,
  summary: maybeText,
  is_backgrounded: maybe(Schema.Boolean),
});

const agentResult = shape({ content: Content });

interface OpenCall {
  readonly tool: ToolCall;
  readonly parent: string | undefined;
  /** A sub-agent in the background: its call returns at once, and its task ends later. */
  isDetached: boolean;
}

export class Calls {
  readonly #wire: Wire;
  readonly #start: ChatStart;
  readonly #open = new RecentMap<OpenCall>(MOST_OPEN_CALLS);
  /** The call that started each task. A sub-agent's id is its task's. */
  readonly #tasks = new RecentMap<string>(MOST_OPEN_CALLS);

  constructor(wire: Wire, start: ChatStart) {
    this.#wire = wire;
    this.#start = start;
  }

  /** A sub-agent's call may have been asked about before it is announced. */
  announce(call: string, name: string, input: unknown, parent: string | undefined): void {
    const hasCard = !WITHOUT_CARD.includes(name) && !draftsPlan(name, input, this.#start);
    if (hasCard && !this.#open.get(call)) {
      this.#show(call, toolCallOf(name, input), parent);
    }
  }

  /** Describes a call anew as it is about to run, since a hook of the user's may have changed it. */
  describeForApproval(
    call: string,
    name: string,
    input: unknown,
    agent: string | null | undefined,
  ): ToolCall {
    const tool = toolCallOf(name, input, this.#start.readText);
    this.#show(call, tool, this.#open.get(call)?.parent ?? this.#tasks.get(agent ?? ""));
    return tool;
  }

  readResults(line: unknown): void {
    const fields = resultLine(line);
    for (const block of fields?.message.content.flatMap((part) => resultBlock(part) ?? []) ?? []) {
      const call = block.tool_use_id;
      const open = this.#open.get(call);
      if (!open || open.isDetached) {
        continue;
      }

      const { tool, parent } = open;
      const failed = block.is_error === true;
      const edit = tool.kind === "edit" && !failed ? editMade(fields?.tool_use_result) : null;
      if (edit) {
        this.#show(call, { ...tool, edits: [edit] }, parent);
      }

      const report = tool.kind === "subagent" ? agentResult(fields?.tool_use_result) : undefined;
      const output = edit ? "" : unframed(textOf((report ?? block).content));
      const whyNotRun = fields?.tool_result_meta?.find(({ id }) => id === call)?.non_execution_kind;
      this.#open.take(call);
      // One that was cut off by a stop is left for the end of the turn to mark.
      if (whyNotRun !== "user-rejected" && whyNotRun !== "interrupted") {
        this.#wire.emit({ type: "toolEnded", call, failed, output, refused: Boolean(whyNotRun) });
      }
    }
  }

  readTaskStart(line: unknown): void {
    const task = taskLine(line);
    if (!task?.tool_use_id) {
      return;
    }

    this.#tasks.set(task.task_id, task.tool_use_id);
    const open = this.#open.get(task.tool_use_id);
    if (open?.tool.kind === "subagent" && task.is_backgrounded) {
      open.isDetached = true;
    }
  }

  readTaskEnd(line: unknown): void {
    const task = taskLine(line);
    const call = task && this.#tasks.take(task.task_id);
    if (!task || !call || task.status === "stopped") {
      return;
    }

    const open = this.#open.get(call);
    if (open?.isDetached) {
      this.#open.take(call);
      const failed = task.status !== "completed";
      this.#wire.emit({ type: "toolEnded", call, failed, output: task.summary ?? undefined });
    } else if (!open && task.summary) {
      // A command in the background, whose card ended when it began.
      this.#wire.emit({ type: "notice", text: task.summary });
    }
  }

  #show(call: string, tool: ToolCall, parent: string | undefined): void {
    this.#open.set(call, { tool, parent, isDetached: false });
    this.#wire.emit({ type: "tool", call, tool, parent });
  }
}
