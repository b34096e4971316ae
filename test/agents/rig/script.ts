/** What the scripted model does, in words that hold for every CLI and wire format. */

export interface ToolCall {
  name: string;
  /** A string is the input of a free-form tool. */
  input: Record<string, unknown> | string;
  namespace?: string;
}

interface Question {
  question: string;
  options: string[];
}

export interface HttpFailure {
  status: number;
  message?: string;
  headers?: Record<string, string>;
  /** Merged into the body's `error` object. */
  error?: Record<string, unknown>;
  /** After this many failures the step goes on to its other fields. Without it, it always fails. */
  times?: number;
}

/** One answer of the model: text, at most one tool call, or a failure. */
export interface Step {
  /** Comes before the text. A wire format that has no place for it leaves it out. */
  thinking?: string;
  text?: string;
  /** Streams `text`, if there is any, and then waits. `rest` follows once it is released. */
  hold?: Hold;
  rest?: string;
  shell?: string;
  /** The path is absolute. */
  write?: { path: string; content: string };
  mcp?: { server: string; tool: string; input?: Record<string, unknown> };
  ask?: Question;
  /** A tool by one CLI's own name for it. */
  call?: ToolCall;
  fail?: HttpFailure;
  /** Sent with the answer. */
  headers?: Record<string, string>;
}

/** How one CLI spells the tools that a step can ask for. */
export interface ToolNames {
  read(path: string): ToolCall;
  shell(command: string): ToolCall;
  write(path: string, content: string): ToolCall;
  /** Replaces one whole line. */
  edit(path: string, line: string, replacement: string): ToolCall;
  /** Starts one of the CLI's own sub-agents. */
  spawn?(prompt: string): ToolCall;
  mcp(server: string, tool: string, input: Record<string, unknown>): ToolCall;
  ask?(question: Question): ToolCall;
}

export interface Hold {
  /** Settles when the model has got as far as the hold. */
  reached: Promise<void>;
  release(): void;
  /** For the model: marks the hold as reached, and waits for its release. */
  wait(): Promise<void>;
}

export function hold(): Hold {
  const reached = Promise.withResolvers<void>();
  const released = Promise.withResolvers<void>();
  return {
    reached: reached.promise,
    release: released.resolve,
    wait() {
      reached.resolve();
      return released.promise;
    },
  };
}

export function toolCallOf(step: Step, tools: ToolNames): ToolCall | undefined {
  if (step.shell !== undefined) {
    return tools.shell(step.shell);
  }
  if (step.write) {
    return tools.write(step.write.path, step.write.content);
  }
  if (step.mcp) {
    return tools.mcp(step.mcp.server, step.mcp.tool, step.mcp.input ?? {});
  }
  if (step.ask) {
    if (!tools.ask) {
      throw new Error("This CLI has no tool for asking a question.");
    }
    return tools.ask(step.ask);
  }
  return step.call;
}

export function emberTool(tool: string, input = {}): Step {
  return { mcp: { server: "ember", tool, input } };
}

export const call = (name: string, input = {}) => ({ call: { name, input } });
