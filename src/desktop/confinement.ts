/** What the page may not do. It shows untrusted output, so it is treated as if it could be taken over. */
import type { Session, WebContents } from "electron";

/** Null until the host has been reached. */
export type HostOrigin = () => string | null;

export function isAt(url: string, origin: string | null): boolean {
  return origin !== null && URL.parse(url)?.origin === origin;
}

export function confineContents(contents: WebContents, hostOrigin: HostOrigin): void {
  const stayHome = (event: { url: string; preventDefault(): void }) => {
    if (!isAt(event.url, hostOrigin())) {
      event.preventDefault();
    }
  };

  contents.on("will-navigate", stayHome);
  contents.on("will-frame-navigate", stayHome);
  contents.on("will-redirect", stayHome);
  contents.on("will-attach-webview", (event) => event.preventDefault());
  // A document on the panel must have no way out, and no CSP governs WebRTC.
  contents.setWebRTCIPHandlingPolicy("disable_non_proxied_udp");
  contents.setWindowOpenHandler(() => ({ action: "deny" }));
}

/** Inline styles are allowed because xterm.js writes its theme and cell sizes into style elements. */
function contentSecurityPolicy(origin: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self' data:",
    "frame-src 'self'",
    `connect-src 'self' ${origin.replace(/^http/, "ws")}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}

export function confineSession(session: Session, hostOrigin: HostOrigin): void {
  const isOwnPage = ({ isMainFrame, requestingUrl = "" }: { isMainFrame: boolean; requestingUrl?: string }) =>
    isMainFrame && isAt(requestingUrl, hostOrigin());

  // The clipboard and notifications go through the preload, so the page needs only the microphone.
  session.setPermissionRequestHandler((_contents, permission, answer, details) => {
    const wanted = "mediaTypes" in details ? details.mediaTypes : undefined;
    answer(permission === "media" && wanted?.join() === "audio" && isOwnPage(details));
  });
  session.setPermissionCheckHandler(
    (_contents, permission, _origin, details) =>
      permission === "media" && details.mediaType === "audio" && isOwnPage(details),
  );
  session.setDevicePermissionHandler(() => false);
  session.on("will-download", (event) => event.preventDefault());
  // The spell checker would fetch its dictionaries from a server.
  session.setSpellCheckerEnabled(false);

  // Added to the host's own policy, not in place of it: a page must satisfy every policy it is sent.
  session.webRequest.onHeadersReceived(({ url, resourceType, responseHeaders = {} }, answer) => {
    if (resourceType !== "mainFrame" || !isAt(url, hostOrigin())) {
      answer({});
      return;
    }

    const header = "content-security-policy";
    const name = Object.keys(responseHeaders).find((key) => key.toLowerCase() === header) ?? header;
    const policies = [...(responseHeaders[name] ?? []), contentSecurityPolicy(new URL(url).origin)];
    answer({ responseHeaders: { ...responseHeaders, [name]: policies } });
  });
}
