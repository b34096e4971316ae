/** How Ember holds a conversation with one CLI. Each agent's is in `src/agents/<id>/chat.ts`. */
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type * as Stream from "effect/Stream";
import type { AttachTools, Place } from "../attach/attach.ts";
import type { Environment } from "../host/localProtocol.ts";
import type { ChatCapabilities } from "./capabilities.ts";
import type { ChatEvent } from "./events.ts";
import type { Answers } from "./tool.ts";

/** The message is shown to the user. */
export class RuntimeFailed extends Data.TaggedError("RuntimeFailed")<{ readonly message: string }> {}

export type Origin =
  | { readonly kind: "new" }
  | { readonly kind: "resume"; readonly conversation: string }
  | {
      readonly kind: "branch";
      readonly conversation: string;
      /** From the `turnEnded` of the last turn to keep. */
      readonly mark: string | null;
      /** The original's folder, and its file if `Attach.transcript` finds one. */
      readonly cwd: string;
      readonly transcript: string | null;
    };

/** Its `environment` has the chat's own token. */
export interface ChatStart extends Place {
  readonly origin: Origin;
  /** A fresh UUID, for a CLI that lets its conversation's id be chosen. */
  readonly newId: string;
  readonly planning: boolean;
  /** What the user chose. Null leaves it to the CLI. */
  readonly model: string | null;
  readonly thinking: string | null;
  /** The runtime's `files` are in `tools.folder`. */
  readonly tools: AttachTools;
  /** False when the setting `agent.tools` is off. */
  readonly withServer: boolean;
  /** What `Attach.mcp` and `Attach.skills` add to a launch, for a runtime to use if it suits. No hooks. */
  readonly attached: { readonly args: ReadonlyArray<string>; readonly environment: Environment };
}

export interface ChatLaunch {
  readonly args: ReadonlyArray<string>;
  /** Laid over the start's. */
  readonly environment?: Environment;
}

/** A running child, as its runtime sees it. */
export interface Wire {
  /** Writes one line to its standard input, and adds the line's end. Lost if the child has gone. */
  send(line: string): void;
  /** Its standard output, without line ends or blank lines. It ends when the child does, and is read once. */
  readonly lines: Stream.Stream<string>;
  emit(event: ChatEvent): void;
}

export interface Prompt {
  readonly text: string;
  /** `data` is base64. */
  readonly images: ReadonlyArray<{ readonly mediaType: string; readonly data: string }>;
}

export type Decision = { readonly allow: true } | { readonly allow: false; readonly reason: string | null };

export type PlanDecision =
  /** Plan mode is over, and the turn goes on. `plan` is what to carry out: the user may have edited it. */
  | {
      readonly approve: true;
      readonly plan: string;
      readonly isEdited: boolean;
      readonly comment: string | null;
    }
  /** Plan mode goes on. `feedback` has the user's comments and edits, ready for the model. */
  | { readonly approve: false; readonly feedback: string };

type Done = Effect.Effect<void, RuntimeFailed>;

/** The host gives each of these a time limit, and deals with the child's death itself. */
export interface Connection {
  /** Begins a turn, and returns without waiting for it. Never called during one. */
  prompt(prompt: Prompt): Done;
  /** Asks for `turnEnded`, and drops what it was asking. If that does not come soon, the child is ended. */
  readonly stop: Done;
  decide(request: string, decision: Decision): Done;
  /** Null declines to answer. */
  answer?(request: string, answers: Answers | null): Done;
  decidePlan?(request: string, decision: PlanDecision): Done;
  /** These are called between turns. Without one, the host starts the CLI again and resumes. */
  setModel?(id: string): Done;
  setThinking?(id: string): Done;
  setPlanning?(planning: boolean): Done;
}

export interface ChatRuntime {
  readonly capabilities: ChatCapabilities;
  /** Files to write into the agent's own folder before it starts, by relative path. */
  files?(tools: AttachTools): Readonly<Record<string, string>>;
  launch(start: ChatStart): ChatLaunch;
  /**
   * Returns once the CLI can take a prompt. What reads `wire.lines` is forked into the scope. A resumed
   * or branched conversation's past is not emitted: the timeline has it.
   */
  connect(wire: Wire, start: ChatStart): Effect.Effect<Connection, RuntimeFailed, Scope.Scope>;
}
