import * as Schema from "effect/Schema";
import { StoreTrouble } from "../host/storeTrouble.ts";
import { SessionId } from "../session/session.ts";
import { Job } from "../work/job.ts";

/** What one window shows. A session counts as seen only while a focused window shows it. */
export const Presence = Schema.Struct({
  /** Chosen at random by the page, once for each load. */
  window: Schema.String,
  session: Schema.NullOr(SessionId),
  focused: Schema.Boolean,
  /** Whether it may show a notification. If not, the host shows them. */
  canNotify: Schema.optionalKey(Schema.Boolean),
  /** It is another machine's, which shows this session over a link. It is told nothing. */
  isElsewhere: Schema.optionalKey(Schema.Boolean),
});
export type Presence = typeof Presence.Type;

/** Someone has come back to Ember: a window opened, or one got the focus when none had it. */
export function hasReturned(earlier: ReadonlyArray<Presence>, latest: ReadonlyArray<Presence>): boolean {
  const hasFocus = (all: ReadonlyArray<Presence>) => all.some(({ focused }) => focused);
  return latest.length > earlier.length || (hasFocus(latest) && !hasFocus(earlier));
}

/** What the host tells one window. */
export const WindowEvent = Schema.Union([
  /** Always first. From here on the window is known to the host, and should report its presence. */
  Schema.Struct({
    kind: Schema.Literal("welcome"),
    /** If this changes between connections, the page is out of date and reloads. */
    build: Schema.String,
    platform: Schema.String,
    userHome: Schema.String,
    configFile: Schema.String,
    /** The walk-through has not been put away yet. */
    isFirstLaunch: Schema.Boolean,
    /** The session that was last shown or asked for, in any window. */
    session: Schema.NullOr(SessionId),
  }),
  Schema.Struct({ kind: Schema.Literal("show"), session: SessionId }),
  Schema.Struct({
    kind: Schema.Literal("notify"),
    title: Schema.String,
    body: Schema.String,
    session: Schema.String,
  }),
  Schema.Struct({ kind: Schema.Literal("jobEnded"), job: Job }),
  /** A turn in the session of that name goes on with no checkpoint. */
  Schema.Struct({ kind: Schema.Literal("checkpointSkipped"), name: Schema.String, reason: Schema.String }),
  /** A `window` command that came from the CLI. */
  Schema.Struct({ kind: Schema.Literal("run"), command: Schema.String, input: Schema.Json }),
  /** A newer Ember is installed. Restarting ends every session's processes, so it is only offered. */
  Schema.Struct({ kind: Schema.Literal("updateReady"), version: Schema.String }),
  Schema.Struct({ kind: Schema.Literal("storeTrouble"), trouble: Schema.NullOr(StoreTrouble) }),
]);
export type WindowEvent = typeof WindowEvent.Type;
