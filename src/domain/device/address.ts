import type { Settings } from "../config/settings.ts";

/** A pairing link is `<address>/#pair=<code>`. In the fragment, the code reaches no proxy's log. */
const PAIRING_PARAMETER = "pair";

/** The origin that a browser would report for the address, or null if it is not a bare HTTPS one. */
export function originOf(address: string): string | null {
  const url = URL.canParse(address.trim()) ? new URL(address.trim()) : null;
  return url?.protocol === "https:" && url.href === `${url.origin}/` ? url.origin : null;
}

/** Where devices are let in. Null while they are not. */
export function phoneOrigin({ labs }: Pick<Settings, "labs">): string | null {
  return labs.phone ? originOf(labs.phoneAddress) : null;
}

export function pairingLink(origin: string, code: string): string {
  return `${origin}/#${PAIRING_PARAMETER}=${code}`;
}

/** The code in a pairing link, however much else was pasted with it. */
export function pairingCodeIn(text: string): string | null {
  return new RegExp(`#${PAIRING_PARAMETER}=([\\da-f]+)`, "i").exec(text)?.[1]?.toLowerCase() ?? null;
}
