import { ExternalLink } from "lucide-preact";
import { Button } from "../../kit/Button.tsx";
import { desktop } from "../../state/desktop.ts";

/** A check's address is whatever its service gave, so only the web's are opened. */
export function WebLink({ url, label }: { readonly url: string | null; readonly label: string }) {
  if (url === null || !/^https?:\/\//i.test(url)) {
    return null;
  }
  const host = URL.canParse(url) ? new URL(url).host : url;
  return (
    <Button label={`${label} (${host})`} icon={ExternalLink} onClick={() => desktop.openExternal(url)} />
  );
}
