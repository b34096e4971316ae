/** The host's HTTP routes. Everything else is a static asset of the page. */
export const routes = {
  /** POST with the link's code as the bearer token. Answers `{token}`, once; after that, 401. */
  redeem: "/api/redeem",
  /** GET with a bearer token: 204 or 401. A refused WebSocket cannot tell the page why. */
  check: "/api/check",
  /** As `redeem`, for a pairing code and at the phone's address alone. `?name=` names the device. */
  pair: "/api/pair",
  control: "/socket/control",
  terminal: "/socket/terminal",
} as const;

/** Documents, each at an unguessable path under this. They need no token. */
export const DOCUMENT_PREFIX = "/documents/";

/** The static scripts, styles and fonts that those documents load. */
export const GUEST_PREFIX = "/guest/";

/** A link is `<origin>/#link=<code>`. In the fragment, the code reaches no log and no referrer. */
export const LINK_PARAMETER = "link";

export const SOCKET_PROTOCOL = "ember";
export const TOKEN_PROTOCOL_PREFIX = "ember-token.";

/** A page cannot set headers on a WebSocket, so its token travels as a subprotocol. */
export function socketProtocols(token: string): string[] {
  return [SOCKET_PROTOCOL, `${TOKEN_PROTOCOL_PREFIX}${token}`];
}
