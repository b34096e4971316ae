import type * as Schema from "effect/Schema";
import type { ToolSpec } from "../mcp/tool.ts";
import type { AgentCall } from "../permission/agentCall.ts";
import type { Caller } from "./caller.ts";

/** When a key is Ember's. At other times it goes to the program in the terminal. */
export type KeyCondition = "always" | "split" | "noFullScreenProgram" | "review";

/**
 * A default key. Modifiers come in the order Mod, CmdOrCtrl, Ctrl, Alt, Shift, Cmd. `Mod` is Ctrl+Shift
 * and `CmdOrCtrl` is Ctrl, and on macOS both are Cmd.
 */
export interface KeyBinding {
  readonly key: string;
  readonly input?: Readonly<Record<string, unknown>>;
  readonly when?: KeyCondition;
}

/** One row of the command table. It is data: the CLI, its help, keys, tools and docs derive from it. */
export interface CommandSpec<Name extends string = string, Input = unknown, Output = unknown> {
  /** The words after `ember`. */
  readonly name: Name;
  readonly aliases?: ReadonlyArray<string>;
  readonly help: string;
  /**
   * `host` and `window` are what they say. `local` needs no host, and runs in the process that was
   * asked. `cli` is about the host itself, so the CLI runs it; for a window, the host stands in.
   */
  readonly runs: "host" | "window" | "local" | "cli";
  /** A command is for people only unless this says otherwise. */
  readonly agentsMayCall?: boolean;
  /** What an agent's call does, for the gate. Left out, it `reads`, or `destroys` if the spec says that. */
  readonly agentCall?: AgentCall<NoInfer<Input>>;
  readonly destroys?: boolean;
  /** Plumbing that a person has no reason to type, left out of the help. */
  readonly hidden?: boolean;
  /** It starts a program, which gets the caller's environment. */
  readonly usesEnvironment?: boolean;
  /** Its output may have an `outcome`, which then sets the CLI's exit code. */
  readonly exitsByOutcome?: boolean;
  /** `present` gives a file or the like, which a pipe gets as it is. All other text loses its control characters. */
  readonly printsDocument?: boolean;
  /** It is also a tool of `ember mcp`, whose result is what `present` gives. */
  readonly tool?: ToolSpec;
  readonly keys?: ReadonlyArray<KeyBinding>;
  /** A struct. Fields that are not `positionals` or `trailing` become flags, in kebab case. */
  readonly input: Schema.Codec<Input, unknown>;
  /** Fields given by position. An array field comes last, and takes all the words that are left. */
  readonly positionals?: ReadonlyArray<string>;
  /** An array field that takes the words after `--`. */
  readonly trailing?: string;
  /** A text field that the CLI reads from standard input when it is given as `-`. */
  readonly stdin?: string;
  readonly output: Schema.Codec<Output, unknown>;
  /** The result in words. Without it, only `--json` prints anything. With no caller, a person reads it. */
  present?(output: Output, caller?: Caller): string;
}

export function defineCommand<const Name extends string, Input, Output>(
  spec: CommandSpec<Name, Input, Output>,
): CommandSpec<Name, Input, Output> {
  return spec;
}
