/**
 * Where a turn begins and ends. A `result` is not its end: a sub-agent in the background goes on after one,
 * asks for approvals, and wakes the model for another. The turn lasts until Claude Code says that it is idle.
 */
import { randomUUID } from "node:crypto";
import * as Schema from "effect/Schema";
import type { Prompt, Wire } from "../../../domain/chat/runtime.ts";
import { maybe, maybeText, shape } from "../../../domain/json/shape.ts";
import { setup } from "../setup.ts";
import { NO_MODEL } from "../tokens.ts";
import type { Control } from "./Control.ts";

const initLine = shape({ session_id: Schema.String });
const stateLine = shape({ state: Schema.String });

const resultLine = shape({
  // An API error has the subtype "success" too.
  is_error: Schema.Boolean,
  result: maybeText,
  errors: maybe(Schema.Array(Schema.String)),
  terminal_reason: maybeText,
  local_command: maybeText,
});

/** A message that its transcript keeps under this id. */
const savedLine = shape({
  uuid: Schema.String,
  parent_tool_use_id: maybe(Schema.Null),
  isReplay: maybe(Schema.Literal(false)),
  message: Schema.Struct({ model: maybeText }),
});

interface Ending {
  readonly outcome: "done" | "stopped" | "failed";
  readonly error?: string;
}

/** Null for a result that is no error. */
export function errorIn(line: unknown): string | null {
  const result = resultLine(line);
  if (!result?.is_error) {
    return null;
  }
  const text = result.result || result.errors?.join(" ") || "Claude Code gave no reason.";
  // `/login` works only in its own interface.
  return text.replace(/Please run \/login/, `To sign in, ${setup.signIn} in a terminal.`);
}

export class Turns {
  readonly #wire: Wire;
  readonly #control: Control;
  #conversation: string | null = null;
  #isOpen = false;
  #hasBegun = false;
  #isStopping = false;
  #reportsIdle = false;
  #ending: Ending | null = null;
  #prompt: string | undefined;
  #mark: string | undefined;

  constructor(wire: Wire, control: Control) {
    this.#wire = wire;
    this.#control = control;
  }

  prompt({ text, images }: Prompt): void {
    const pictures = images.map(({ mediaType, data }) => ({
      type: "image",
      source: { type: "base64", media_type: mediaType, data },
    }));
    // A slash command is looked for in the last part.
    const content = [...pictures, ...(text === "" ? [] : [{ type: "text", text }])];
    this.#isOpen = true;
    this.#prompt = randomUUID();
    this.#control.send({
      type: "user",
      uuid: this.#prompt,
      parent_tool_use_id: null,
      message: { role: "user", content },
    });
  }

  /** Without `cancel_queued`, a prompt that it has not yet begun would run all the same. */
  stop(): void {
    this.#isStopping = this.#isOpen;
    this.#control.tell("interrupt", { cancel_queued: true });
  }

  /** The conversation is named only now, because one that has had no turn cannot be resumed. */
  readInit(line: unknown): void {
    const id = initLine(line)?.session_id;
    if (id !== undefined && id !== this.#conversation) {
      this.#conversation = id;
      this.#wire.emit({ type: "conversation", id });
    }
    if (!this.#isOpen) {
      this.#isOpen = true;
      this.#wire.emit({ type: "turnStarted" });
    }
    if (!this.#hasBegun) {
      this.#hasBegun = true;
      this.#mark = this.#prompt ?? this.#mark;
    }
  }

  readMessage(line: unknown): void {
    const saved = savedLine(line);
    if (saved && saved.message.model !== NO_MODEL) {
      this.#mark = saved.uuid;
    }
  }

  readResult(line: unknown): void {
    if (!this.#isOpen) {
      return;
    }

    // `/compact` prints its summary last, but saves it before the messages that it keeps.
    const result = resultLine(line);
    if (result?.local_command) {
      this.#mark = this.#prompt ?? this.#mark;
    }

    const error = errorIn(line);
    if (result?.terminal_reason?.startsWith("aborted")) {
      this.#ending = { outcome: "stopped" };
    } else {
      this.#ending = error === null ? { outcome: "done" } : { outcome: "failed", error };
    }
    if (!this.#reportsIdle) {
      this.#end();
    }
  }

  readState(line: unknown): void {
    this.#reportsIdle = true;
    if (stateLine(line)?.state === "idle") {
      this.#end();
    }
  }

  #end(): void {
    const ending: Ending | null = this.#isStopping ? { outcome: "stopped" } : this.#ending;
    if (ending === null) {
      return;
    }

    this.#isOpen = false;
    this.#hasBegun = false;
    this.#isStopping = false;
    this.#ending = null;
    this.#prompt = undefined;
    this.#wire.emit({ type: "turnEnded", ...ending, mark: this.#mark });
  }
}
