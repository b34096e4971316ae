/** Only the status line's input has Claude Code's cost, its context's size and the plan's windows. */

import * as Schema from "effect/Schema";
import { maybe, maybeText, shape } from "../../domain/json/shape.ts";
import type { Finding, HookMeter } from "../../domain/usage/meter.ts";
import { usualMinutes } from "../../domain/usage/planWindows.ts";
import { Amount, contextAfter, maybeAmount } from "../../domain/usage/records.ts";
import { STATUS_LINE_EVENT } from "./statusLine.ts";
import { RequestUsage, tokensOf } from "./tokens.ts";

const report = shape({
  session_id: Schema.String,
  source: maybeText,
  model: maybe(Schema.Unknown),
  cost: maybe(Schema.Struct({ total_cost_usd: maybeAmount })),
  context_window: maybe(
    Schema.Struct({ context_window_size: maybeAmount, current_usage: maybe(RequestUsage) }),
  ),
  rate_limits: maybe(Schema.Record(Schema.String, Schema.Unknown)),
});
type Report = NonNullable<ReturnType<typeof report>>;

const namedModel = shape({ id: Schema.String, display_name: maybeText });
const rateLimit = shape({ used_percentage: Amount, resets_at: maybeAmount });

function windowsOf(limits: NonNullable<Report["rate_limits"]>): Finding {
  const windows = Object.entries(limits).flatMap(([name, value]) => {
    const limit = rateLimit(value);
    if (!limit) {
      return [];
    }
    const minutes = usualMinutes(name);
    const resetsAt = limit.resets_at ? limit.resets_at * 1000 : null;
    return [{ name, minutes, usedPercent: limit.used_percentage, resetsAt }];
  });
  return { kind: "windows", windows };
}

function describeModel({ model, context_window: context }: Report): ReadonlyArray<Finding> {
  const named = namedModel(model);
  return [
    ...(named ? [{ kind: "model", id: named.id, name: named.display_name ?? named.id } as const] : []),
    ...(context?.context_window_size
      ? [{ kind: "context", sizeTokens: context.context_window_size } as const]
      : []),
    ...(context?.current_usage ? contextAfter(tokensOf(context.current_usage)) : []),
  ];
}

export function statusLineReader(): HookMeter {
  /** The highest cost that each conversation has reported. Reports can overtake each other. */
  const costs = new Map<string, number>();
  const fresh = new Set<string>();
  let lastWindows = "";

  /** A resumed conversation's first figure is what it had cost before. */
  function spentSince({ session_id: conversation, cost }: Report): number {
    const now = cost?.total_cost_usd;
    if (typeof now !== "number") {
      return 0;
    }
    const before = costs.get(conversation) ?? now;
    costs.set(conversation, Math.max(before, now));
    return Math.max(0, now - before);
  }

  return (event, payload) => {
    const fields = report(payload);
    if (!fields) {
      return null;
    }

    const conversation = fields.session_id;
    if (event === "SessionStart" && (fields.source === "startup" || fields.source === "clear")) {
      fresh.add(conversation);
    }
    // Claude Code drops a status line that a newer one overtakes, so the first to arrive may have a reply in it.
    if (event === "UserPromptSubmit" && fresh.delete(conversation) && !costs.has(conversation)) {
      costs.set(conversation, 0);
    }
    if (event !== STATUS_LINE_EVENT) {
      return null;
    }

    const findings = [...describeModel(fields)];
    const costUsd = spentSince(fields);
    if (costUsd > 0) {
      findings.push({ kind: "spent", costUsd });
    }
    // An idle session repeats what it heard with its last reply, which is no news of the plan.
    const windows = JSON.stringify(fields.rate_limits);
    if (fields.rate_limits && (costUsd > 0 || windows !== lastWindows)) {
      lastWindows = windows;
      findings.push(windowsOf(fields.rate_limits));
    }
    return { at: null, findings };
  };
}
