import type { Environment } from "../host/localProtocol.ts";
import type { PaneId, SessionId } from "../session/session.ts";

/** Who ran a command, and from where. */
export interface Caller {
  readonly rights: "person" | "agent";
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
