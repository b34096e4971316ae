import type { Screen } from "../terminal/screen.ts";
import type { Exit, TerminalSignal } from "../terminal/signals.ts";
import type { AgentEvent } from "./agentEvent.ts";

/** Everything that the status reducer can learn about a pane. */
export type StatusSignal =
  | TerminalSignal
  /** The program printed. Sent once for each parsed batch, before that batch's other signals. */
  | { readonly kind: "output"; readonly bytes: number }
  /** Someone typed or pasted. Mouse and focus reports and the host's own replies are left out. */
  | { readonly kind: "input"; readonly text: string }
  | { readonly kind: "resize" }
  /** Follows any output but a flood within `SCREEN_SAMPLE_MILLISECONDS`, and is never sent more often. */
  | { readonly kind: "screen"; readonly screen: Screen }
  /**
   * The command line of the job that holds the terminal, sent when it changes. It is null while a
   * shell is at its prompt. Windows cannot tell, and never sends this. `sameProcess` means that
   * the job has only replaced its program or its title.
   */
  | {
      readonly kind: "foreground";
      readonly argv: ReadonlyArray<string> | null;
      readonly sameProcess?: boolean;
    }
  /** A shim is about to start the agent with this id, perhaps on an earlier conversation. */
  | { readonly kind: "launch"; readonly agent: string; readonly resumes?: boolean }
  | { readonly kind: "hook"; readonly event: AgentEvent }
  /** Only for records written since the agent started, never for a resumed conversation's past. */
  | { readonly kind: "transcript"; readonly event: AgentEvent }
  /** Whether a focused window shows this pane, sent when that changes. */
  | { readonly kind: "watched"; readonly watched: boolean }
  /** Its finished turn has been read somewhere else, such as on Overview. */
  | { readonly kind: "seen" }
  | { readonly kind: "exit"; readonly exit: Exit }
  /** Nothing happened, but the time that the reducer asked to be woken at has come. */
  | { readonly kind: "tick" };

export const SCREEN_SAMPLE_MILLISECONDS = 80;
