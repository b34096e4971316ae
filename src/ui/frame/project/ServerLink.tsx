import "./project.css";
import type { DevServer } from "../../../domain/project/surrounding.ts";
import { desktop } from "../../state/desktop.ts";
import { t } from "../../state/translate.ts";

export function ServerLink({ server: { url, port } }: { readonly server: DevServer }) {
  function open(event: MouseEvent): void {
    event.preventDefault();
    desktop.openExternal(url);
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
