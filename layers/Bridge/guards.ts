import type { IncomingHttpHeaders } from "node:http";
import { TOKEN_PROTOCOL_PREFIX } from "../../src/domain/host/routes.ts";

/** What proxies add. The window is never reached through one, whatever `Host` it is asked to pass on. */
const PROXY_HEADERS = ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"];

export function isOwnHost({ host }: IncomingHttpHeaders, port: number): boolean {
  return [`127.0.0.1:${port}`, `localhost:${port}`].includes(host?.toLowerCase() ?? "");
}

/**
 * Why a request is not from Ember's own page, if it is not. `Host` stops DNS rebinding. `Origin` stops
 * other pages, a dev server on another loopback port among them.
 */
export function foreignness(headers: IncomingHttpHeaders, port: number): string | undefined {
  if (!isOwnHost(headers, port)) {
    return `Ember answers only as 127.0.0.1:${port}. Run \`ember url\` for a link. For a phone, see Settings › Labs.`;
  }
  if (PROXY_HEADERS.some((name) => name in headers)) {
    return "Ember's window is not served through a proxy. For a phone, have the proxy keep the Host header.";
  }
  if (
    headers.origin !== undefined &&
    headers.origin.toLowerCase() !== `http://${headers.host?.toLowerCase()}`
  ) {
    return "Ember answers only its own page.";
  }
  return undefined;
}

export function bearerToken(headers: IncomingHttpHeaders): string {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1] ?? "";
}

export function socketToken(headers: IncomingHttpHeaders): string {
  const offered = (headers["sec-websocket-protocol"] ?? "").split(",").map((protocol) => protocol.trim());
  const carrier = offered.find((protocol) => protocol.startsWith(TOKEN_PROTOCOL_PREFIX));
  return carrier?.slice(TOKEN_PROTOCOL_PREFIX.length) ?? "";
}

function headersWith(policy: ReadonlyArray<string>): Readonly<Record<string, string>> {
  const always = [
    "default-src 'none'",
    "script-src 'self'",
    "font-src 'self'",
    "img-src 'self' data:",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  return {
    "Content-Security-Policy": [...always, ...policy].join("; "),
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
  };
}

export function securityHeaders(port: number): Readonly<Record<string, string>> {
  return headersWith([
    // xterm.js writes its colours and cell sizes into style elements.
    "style-src 'self' 'unsafe-inline'",
    // Documents and websites, each in a sandboxed frame.
    "frame-src http: https:",
    `connect-src 'self' ws://127.0.0.1:${port} ws://localhost:${port}`,
  ]);
}

export function phoneSecurityHeaders(origin: string): Readonly<Record<string, string>> {
  return headersWith(["style-src 'self'", `connect-src 'self' ${origin.replace(/^https/, "wss")}`]);
}
