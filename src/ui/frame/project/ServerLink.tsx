import "./project.css";
import type { DevServer } from "../../../domain/project/surrounding.ts";
import type { SessionId } from "../../../domain/session/session.ts";
import { runCommand } from "../../state/commands.ts";
import { desktop } from "../../state/desktop.ts";
import { showSession } from "../../state/sessions.ts";
import { t } from "../../state/translate.ts";

export interface ServerLinkProps {
  readonly server: DevServer;
  readonly session: SessionId;
}

/** It opens on the session's panel or, with Ctrl or Cmd held, in the browser. */
export function ServerLink({ server: { url, port }, session }: ServerLinkProps) {
  function open(event: MouseEvent): void {
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) {
      desktop.openExternal(url);
    } else {
      showSession(session);
      void runCommand("panel open", { url, session });
    }
  }

  return (
    <a
      class="server-link"
      href={url}
      rel="noreferrer"
      title={url}
      aria-label={t("Open {url}", { url })}
      onMouseDown={(event) => event.preventDefault()}
      onClick={open}
    >
      :{port}
    </a>
  );
}
