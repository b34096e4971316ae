/** `.ember/config.json`. Each section is laid over its defaults. */
import * as Schema from "effect/Schema";
import { orElse } from "./state.ts";

export const CONFIG_VERSION = 1;

const TEN_MINUTES = 600_000;
/** The longest wait that a timer can hold. */
const LONGEST_MILLISECONDS = 2 ** 31 - 1;

const Positive = Schema.Finite.check(Schema.isGreaterThan(0));
const Timeout = Positive.check(Schema.isLessThanOrEqualTo(LONGEST_MILLISECONDS));

export const defaultConfig = {
  version: CONFIG_VERSION,
  runner: { type: null, model: null, timeoutMs: TEN_MINUTES, bypassPermissions: false },
  loop: { maxReviewIterations: 3, maxAfkSlices: 10, maxHours: 8, maxSpendUsd: 20 },
  checks: { default: [], enabled: true, timeoutMs: TEN_MINUTES },
} as const;

const { runner, loop, checks } = defaultConfig;

const Runner = Schema.Struct({
  /** An agent's id. With null, the setting `agent.default`. */
  type: orElse(Schema.NullOr(Schema.String), runner.type),
  /** With null, the agent's own choice. */
  model: orElse(Schema.NullOr(Schema.String), runner.model),
  timeoutMs: orElse(Timeout, runner.timeoutMs),
  /** The agent may run any command, and not only the checks. */
  bypassPermissions: orElse(Schema.Boolean, runner.bypassPermissions),
});

const Caps = Schema.Struct({
  maxReviewIterations: orElse(Schema.Int.check(Schema.isGreaterThanOrEqualTo(0)), loop.maxReviewIterations),
  maxAfkSlices: orElse(Schema.Int.check(Schema.isGreaterThan(0)), loop.maxAfkSlices),
  maxHours: orElse(Positive, loop.maxHours),
  maxSpendUsd: orElse(Positive, loop.maxSpendUsd),
});

const Checks = Schema.Struct({
  /** Command lines for a shell, run at the top of the checkout. */
  default: orElse(Schema.Array(Schema.String), checks.default),
  enabled: orElse(Schema.Boolean, checks.enabled),
  timeoutMs: orElse(Timeout, checks.timeoutMs),
});

export const LoopConfig = Schema.Struct({
  version: orElse(Schema.Literal(CONFIG_VERSION), CONFIG_VERSION),
  runner: orElse(Runner, runner),
  loop: orElse(Caps, loop),
  checks: orElse(Checks, checks),
});
export type LoopConfig = typeof LoopConfig.Type;

export function checksOf(config: LoopConfig): ReadonlyArray<string> {
  // A command that was copied from a web page may have no-break spaces, where no shell splits words.
  const commands = config.checks.default.map((line) => line.replaceAll("\u00a0", " ").trim());
  return config.checks.enabled ? commands.filter((line) => line !== "") : [];
}
