import type { Environment } from "../host/localProtocol.ts";
import type { PaneId, SessionId } from "../session/session.ts";
import type { Owner } from "../work/owner.ts";

/** Who ran a command, and from where. */
export interface Caller {
  readonly rights: "person" | "agent";
  /** The agent is the orchestrator, which has no session and acts as `trusted`. */
  readonly isOrchestrator?: boolean | undefined;
  readonly via: "cli" | "window" | "mcp";
  /** The session that the call came from, or that the window shows. */
  readonly session: SessionId | null;
  /** The pane whose token the call carried. */
  readonly pane?: PaneId | undefined;
  /** What relative paths are relative to. A window has no folder. */
  readonly cwd: string | null;
  /** Only for commands whose spec has `usesEnvironment`. It is never stored. */
  readonly environment?: Environment | undefined;
}

/**
 * Whose a job or a new session would be. A headless run, or what outlived its session, owns nothing:
 * the gate lets it only read.
 */
export function ownerOf({ rights, isOrchestrator, session }: Caller): Owner | undefined {
  if (rights === "person") {
    return { kind: "person" };
  }
  if (isOrchestrator) {
    return { kind: "orchestrator" };
  }
  return session === null ? undefined : { kind: "session", session };
}

/** An agent's environment would let it choose which programs the host runs outside its sandbox. */
export function personsEnvironment(caller: Caller | undefined): Environment | undefined {
  return caller?.rights === "person" ? caller.environment : undefined;
}
