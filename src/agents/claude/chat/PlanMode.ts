/**
 * Holds Claude Code to plan mode. Its own mode of that name tells the model, but yields to the user's allow
 * rules. So every call, a sub-agent's too, comes to Ember first through a hook, and is not run unanswered.
 */
import * as Effect from "effect/Effect";
import { type ChatStart, RuntimeFailed } from "../../../domain/chat/runtime.ts";
import type { Control } from "./Control.ts";
import { refusalInPlanMode } from "./planRules.ts";

/** Given with `initialize`, where `disableAllHooks` does not reach. */
export const GATE_HOOKS = { PreToolUse: [{ hookCallbackIds: ["ember-plan-gate"] }] };

const WHILE_PLANNING = {
  // With CLAUDE_CODE_SIMPLE no hook runs. An ask rule outranks every mode and allow rule, and leads here too.
  permissions: { ask: ["Bash", "PowerShell", "Edit", "Write", "NotebookEdit"] },
  // A slash command can hold shell commands, which are no tool calls.
  disableSkillShellExecution: true,
};

const AFTER_PLANNING = { permissions: null, disableSkillShellExecution: null };

export class PlanMode {
  readonly #control: Control;
  readonly #start: ChatStart;
  #isOn: boolean;
  #usersMode = "default";

  constructor(control: Control, start: ChatStart) {
    this.#control = control;
    this.#start = start;
    this.#isOn = start.planning;
  }

  get isOn(): boolean {
    return this.#isOn;
  }

  refusalOf(tool: string, input: unknown): string | null {
    return this.#isOn ? refusalInPlanMode(tool, input, this.#start) : null;
  }

  /** `mode` is what Claude Code started in, by the user's settings or as the conversation was left. */
  begin(mode: string): Effect.Effect<void, RuntimeFailed> {
    this.#usersMode = mode === "plan" ? "default" : mode;
    if (this.#isOn) {
      return this.set(true);
    }
    return mode === "plan" ? this.#setMode(this.#usersMode) : Effect.void;
  }

  set(isOn: boolean): Effect.Effect<void, RuntimeFailed> {
    return isOn ? this.#hold() : Effect.andThen(this.#setMode(this.#usersMode), this.release());
  }

  /** For an approved plan, after which Claude Code leaves its own mode by itself. */
  release(): Effect.Effect<void, RuntimeFailed> {
    return Effect.map(this.#control.applySettings(AFTER_PLANNING), () => {
      this.#isOn = false;
    });
  }

  #hold(): Effect.Effect<void, RuntimeFailed> {
    return this.#control.applySettings(WHILE_PLANNING).pipe(
      Effect.andThen(this.#setMode("plan")),
      Effect.mapBoth({
        onSuccess: () => {
          this.#isOn = true;
        },
        onFailure: ({ message }) =>
          new RuntimeFailed({
            message: `Claude Code cannot be held to plan mode (${message}). Update it, or do without.`,
          }),
      }),
    );
  }

  #setMode(mode: string): Effect.Effect<void, RuntimeFailed> {
    return Effect.asVoid(this.#control.ask("set_permission_mode", { mode }));
  }
}
