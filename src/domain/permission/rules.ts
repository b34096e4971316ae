/** What an agent may do. Each refusal is for a model to read, so it says what to do instead. */
import * as Schema from "effect/Schema";
import { limits } from "../limits.ts";
import { MINUTE_MILLISECONDS } from "../time/durations.ts";
import type { Act } from "./agentCall.ts";

/** The strictest comes first. */
export const PermissionMode = Schema.Literals(["read-only", "approval", "trusted"]);
export type PermissionMode = typeof PermissionMode.Type;

/** What "allow for this session" can cover. Leave to send briefs is no leave to run commands. */
export const Grant = Schema.Literals(["spawns", "sends", "runs", "linear"]);
export type Grant = typeof Grant.Type;

/** Who calls. A `stray` is a headless run, or something that outlived its session. */
export type Role = "orchestrator" | "agent" | "sub-agent" | "stray";

export interface Standing {
  readonly role: Role;
  readonly mode: PermissionMode;
  readonly grants: ReadonlyArray<Grant>;
  readonly isPlanning?: boolean;
  /** Another machine may have put it up to this. */
  readonly isSwayed?: boolean;
}

/** `shared` is a session that the caller started, and in which a person has since opened a pane. */
export type Ownership = "own" | "shared" | "foreign";

export type Verdict =
  | { readonly kind: "allow" }
  | { readonly kind: "ask"; readonly grant: Grant | null }
  | { readonly kind: "refuse"; readonly reason: string };

const ALLOW: Verdict = { kind: "allow" };

const READ_ONLY =
  "The user has set agents.permission to read-only, so you may list, read and draw, but not do this. Do the work yourself, or tell the user what you need: only they can change that setting.";
const PLANNING =
  "This session is in plan mode, so nothing may be written or run until the user approves a plan. You may read, draw and ask, and direct sub-agents that you start with `ember spawn` and no workspace, which are held to plan mode too. Put this step in your plan.";
const SUB_AGENT =
  "You are a sub-agent, and sub-agents never delegate: they start no sessions and send nothing to others. Do the work yourself with your own tools, and put what is left in your report.";
const STRAY =
  "This call comes from a headless run, or from a session that has ended, so it cannot act on sessions. Put what should be done in your reply.";
const FOREIGN =
  "You may type keys and run commands only in a session that you started. Send this one's agent a brief with `ember send`, or ask the user.";
export const SHARED =
  "The user has opened a pane of their own in that session, so you may no longer type or run commands there. Send its agent a brief with `ember send`, or start another session.";

function refuse(reason: string): Verdict {
  return { kind: "refuse", reason };
}

export interface JudgedCall {
  readonly act: Act;
  /** Null for a call that names no session. */
  readonly target: Ownership | null;
  readonly runsCommand: boolean;
  /** It can lead to no write: see `AgentCall.whilePlanning`. */
  readonly fitsPlanning?: boolean | undefined;
}

export function judge(call: JudgedCall, { role, mode, grants, isPlanning, isSwayed }: Standing): Verdict {
  const { act, target, runsCommand, fitsPlanning } = call;
  if (act === "reads" || act === "draws" || act === "plumbing") {
    return ALLOW;
  }
  if (mode === "read-only") {
    return refuse(READ_ONLY);
  }
  if (isPlanning && !(fitsPlanning && (target === null || target === "own"))) {
    return refuse(PLANNING);
  }
  const allowed: Verdict = isSwayed ? { kind: "ask", grant: null } : ALLOW;
  if (act === "writes") {
    return allowed;
  }
  if (role === "stray") {
    return refuse(STRAY);
  }
  if (act === "publishes") {
    return { kind: "ask", grant: null };
  }
  if (act === "destroys") {
    return target === "own" ? allowed : { kind: "ask", grant: null };
  }
  if (role === "sub-agent") {
    return refuse(SUB_AGENT);
  }

  // A shell that a person started has a person's rights, and so would whatever is typed into it.
  const typesThere = act === "types" || (act === "runs" && target !== null);
  if (typesThere && target !== "own") {
    return refuse(target === "shared" ? SHARED : FOREIGN);
  }

  const grant = act === "types" || runsCommand ? "runs" : act;
  return mode === "trusted" || grants.includes(grant) ? allowed : { kind: "ask", grant };
}

export const TOO_MANY_OPEN = `${limits.agentSessions} sessions that you started are open, which is the limit. Close those that are done with \`ember close\`.`;

export interface SpawnRecord {
  readonly total: number;
  /** When those of the last minute began, oldest first. */
  readonly recent: ReadonlyArray<number>;
}

/** Why one more session may not be started now; undefined when it may. */
export function objectionToSpawn(
  role: Role,
  { total, recent }: SpawnRecord,
  now: number,
): string | undefined {
  if (total >= limits.spawns) {
    return role === "orchestrator"
      ? `${limits.spawns} sessions that you started are open, which is the limit. Send work to one of them, or close one that is done.`
      : `This session has started ${limits.spawns} others, which is the limit. Send work to one that is still open, or do it yourself.`;
  }

  const oldest = recent.at(-limits.spawnsInMinute);
  if (oldest === undefined) {
    return undefined;
  }
  const seconds = Math.ceil((oldest + MINUTE_MILLISECONDS - now) / 1000);
  return `You have started ${limits.spawnsInMinute} sessions in a minute, which is the limit. Try again in ${seconds} s, or send work to one of them.`;
}
