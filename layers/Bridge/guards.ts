import type { IncomingHttpHeaders } from "node:http";
import { TOKEN_PROTOCOL_PREFIX } from "../../src/domain/host/routes.ts";

/**
 * Why a request is not from Ember's own page, if it is not. `Host` stops DNS rebinding. `Origin` stops
 * other pages, a dev server on another loopback port among them.
 */
export function foreignness(headers: IncomingHttpHeaders, port: number): string | undefined {
  const host = headers.host?.toLowerCase();
  if (host !== `127.0.0.1:${port}` && host !== `localhost:${port}`) {
    return `Ember answers only as 127.0.0.1:${port}. Run \`ember url\` for a link.`;
  }
  if (headers.origin !== undefined && headers.origin.toLowerCase() !== `http://${host}`) {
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

export function securityHeaders(port: number): Readonly<Record<string, string>> {
  const policy = [
    "default-src 'none'",
    "script-src 'self'",
    // xterm.js writes its colours and cell sizes into style elements.
    "style-src 'self' 'unsafe-inline'",
    "font-src 'self'",
    "img-src 'self' data:",
    "manifest-src 'self'",
    // Documents and websites, each in a sandboxed frame.
    "frame-src http: https:",
    `connect-src 'self' ws://127.0.0.1:${port} ws://localhost:${port}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  return {
    "Content-Security-Policy": policy.join("; "),
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
  };
}
