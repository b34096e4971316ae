/**
 * What a command does when an agent calls it. The gate decides from this alone.
 *
 * - `reads` and `draws` change nothing but what is on show, so every mode allows them.
 * - `writes` changes what Ember keeps for the user, such as a note. Only `read-only` refuses it.
 * - `linear` changes Linear, which a sub-agent may not. The gate looks its `state` up, and refuses one that finishes.
 * - `spawns` starts a session, and counts towards the limits on spawns.
 * - `sends` gives a session's agent a brief or an answer.
 * - `runs` runs a command line: in a terminal of its own, or in a target that the caller started.
 * - `types` presses raw keys, in a target that the caller started.
 * - `destroys` asks the user, unless its target is a session that the caller started.
 * - `publishes` speaks for the user where others can read it, so it asks in every mode, each time.
 * - `plumbing` is Ember's own traffic, such as a hook. It is neither gated nor logged.
 */
export type Act =
  | "reads"
  | "draws"
  | "writes"
  | "linear"
  | "spawns"
  | "sends"
  | "runs"
  | "types"
  | "destroys"
  | "publishes"
  | "plumbing";

export interface AgentCall<Input = unknown> {
  readonly does: Act;
  /**
   * For input that only a person may give, such as the column Done: the refusal, which tells a model
   * what to do instead. The dispatcher asks before the gate does, so no mode or approval lets it through.
   */
  forPeopleOnly?(input: Input): string | undefined;
  /**
   * Whether an agent in plan mode may make this call. Without this it may only read and draw. A session
   * that it starts inherits the mode, and a target must be one of those.
   */
  whilePlanning?(input: Input): boolean;
  /** Whether this spawn names a command line of the caller's own, and so needs leave to run commands. */
  runsCommand?(input: Input): boolean;
  /**
   * The input field that names the session acted on. The gate resolves it and hands the handler that
   * session's id, so that a position or a name cannot come to mean another while the user is asked.
   */
  readonly target?: string;
  /** In place of `target`: the field that names a question to answer. One for people only is refused. */
  readonly question?: string;
  /**
   * One line for the approval and the log, such as `Send a brief to api`. `target` is that session's
   * name, or empty. Without this, the command's words stand in.
   */
  describe?(input: Input, target: string): string;
  /** All that the user must see to decide, such as the brief. Without this, the whole input is shown. */
  detail?(input: Input): string;
}
