/** Null is what the CLI did not report, and is never counted as zero. */
export interface RunUsage {
  /** Tokens read from or written to the cache are not among these. */
  readonly inputTokens: number | null;
  readonly outputTokens: number | null;
  readonly cacheReadTokens: number | null;
  readonly cacheWriteTokens: number | null;
  readonly costUsd: number | null;
}

export interface RunResult {
  /** The agent's last message, without what it said between tool calls. */
  readonly reply: string;
  readonly usage: RunUsage;
}

/** What a run reports as it goes. All text in these is untrusted. */
export type ProgressEvent =
  /** The next piece of what the agent says. Some CLIs give a whole message at a time. */
  | { readonly kind: "text"; readonly text: string }
  /** A named tool goes by the name that its server gives it; any other by the CLI's own. */
  | { readonly kind: "toolCall"; readonly id: string; readonly name: string; readonly input: unknown }
  | { readonly kind: "toolResult"; readonly id: string; readonly output: string; readonly failed: boolean }
  /** What was spent since the last of these. A run that fails may have sent some. */
  | { readonly kind: "usage"; readonly usage: RunUsage };

/** A run that succeeds ends with exactly one `result`. */
export type RunEvent = ProgressEvent | ({ readonly kind: "result" } & RunResult);

export const unknownUsage: RunUsage = {
  inputTokens: null,
  outputTokens: null,
  cacheReadTokens: null,
  cacheWriteTokens: null,
  costUsd: null,
};

export function usageEvent(reported: { [Field in keyof RunUsage]?: number | null }): ProgressEvent {
  const usage = {
    inputTokens: reported.inputTokens ?? null,
    outputTokens: reported.outputTokens ?? null,
    cacheReadTokens: reported.cacheReadTokens ?? null,
    cacheWriteTokens: reported.cacheWriteTokens ?? null,
    costUsd: reported.costUsd ?? null,
  };
  return { kind: "usage", usage };
}

export function addUsage(first: RunUsage, second: RunUsage): RunUsage {
  function sum(field: keyof RunUsage): number | null {
    if (first[field] === null && second[field] === null) {
      return null;
    }
    return (first[field] ?? 0) + (second[field] ?? 0);
  }

  return {
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    cacheReadTokens: sum("cacheReadTokens"),
    cacheWriteTokens: sum("cacheWriteTokens"),
    costUsd: sum("costUsd"),
  };
}
