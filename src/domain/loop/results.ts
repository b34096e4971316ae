/** What `plan`, `init` and `reset` give. */
import * as Schema from "effect/Schema";
import { InstalledSkill } from "../skills/commands.ts";
import { LoopStatus } from "./status.ts";

const Texts = Schema.Array(Schema.String);

export const Planned = Schema.Struct({
  id: Schema.String,
  title: Schema.String,
  /** From the top of the checkout. */
  file: Schema.String,
  criteria: Schema.Array(Schema.Struct({ id: Schema.String, text: Schema.String })),
  agent: Schema.String,
  costUsd: Schema.NullOr(Schema.Finite),
  warnings: Texts,
});
export type Planned = typeof Planned.Type;

export const Initialised = Schema.Struct({
  ...LoopStatus.fields,
  checks: Texts,
  /** Criteria, as `001 AC-002`. */
  changes: Schema.Struct({ added: Texts, reopened: Texts, removed: Texts, ticked: Texts }),
  skills: Schema.Array(InstalledSkill),
});
export type Initialised = typeof Initialised.Type;

export const WasReset = Schema.Struct({
  /** The slices that are pending again. */
  slices: Texts,
  /** An interrupted run was forgotten. What it had changed or committed is still there. */
  forgotRun: Schema.Boolean,
  /** Criteria, as `001 AC-002`, that have left their PRDs since that run began. Its agent may have taken them out. */
  removed: Texts,
  /** One for each file that the interrupted slice had changed, and that was put back. */
  warnings: Texts,
});
export type WasReset = typeof WasReset.Type;
