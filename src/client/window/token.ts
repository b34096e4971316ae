import { LINK_PARAMETER, routes } from "../../domain/host/routes.ts";

export const TOKEN_KEY = "ember.v1.token";

const REQUEST_LIMIT_MILLISECONDS = 10_000;
const UNAUTHORIZED = 401;

/** Why the page may not, or cannot, talk to the host. */
export type Lockout = "usedLink" | "noToken" | "staleToken" | "unreachable";

export type Admission = { readonly token: string } | { readonly lockout: Lockout };

export function linkInAddress(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get(LINK_PARAMETER);
}

function request(route: string, method: string, bearer: string): Promise<Response> {
  return fetch(route, {
    method,
    headers: { authorization: `Bearer ${encodeURIComponent(bearer)}` },
    signal: AbortSignal.timeout(REQUEST_LIMIT_MILLISECONDS),
  });
}

/** Trades the link in the address for a token, or falls back on the token from an earlier link. */
export async function gainAdmission(): Promise<Admission> {
  const link = linkInAddress();
  const stored = localStorage.getItem(TOKEN_KEY);
  if (link === null) {
    return stored === null ? { lockout: "noToken" } : { token: stored };
  }

  const response = await request(routes.redeem, "POST", link).catch(() => null);
  if (response === null || (!response.ok && response.status !== UNAUTHORIZED)) {
    return { lockout: "unreachable" };
  }

  history.replaceState(null, "", location.pathname);
  if (!response.ok) {
    return stored === null ? { lockout: "usedLink" } : { token: stored };
  }
  const { token } = (await response.json()) as { token: string };
  localStorage.setItem(TOKEN_KEY, token);
  return { token };
}

/** True only when the host answers and says no. A host that is away refuses nothing. */
export async function isRefused(token: string): Promise<boolean> {
  const response = await request(routes.check, "GET", token).catch(() => null);
  return response?.status === UNAUTHORIZED;
}
