// The two pages that a document is served as, and the policies that contain it.
import { GUEST_PREFIX } from "../host/routes.ts";
import type { Look } from "./look.ts";
import type { Format } from "./panel.ts";

export interface Framed {
  readonly policy: string;
  readonly html: string;
}

/** What a page hands to Ember's script inside it. An HTML document is the page itself, and has no `content`. */
export interface Parcel {
  readonly format: Format;
  readonly language: string;
  readonly content: string;
  readonly look: Look;
}

export const PARCEL_ID = "ember-parcel";

/** Without `allow-same-origin` the origin is opaque. Forms may fire their events, and `form-action` stops the rest. */
const SANDBOX = "sandbox allow-scripts allow-forms";
const NOTHING_ELSE = ["default-src 'none'", "base-uri 'none'", "form-action 'none'"];

/**
 * No policy stops a page from navigating itself, with what it knows in the address. But its parent's
 * `frame-src` does, so each document gets a parent that allows only that document, and has no script.
 */
export function wrapperPage(documentUrl: string): Framed {
  // It takes the window's mode: a frame in another mode than its parent gets an opaque backdrop.
  const style =
    ":root{color-scheme:light dark}html,body,iframe{display:block;width:100%;height:100%;margin:0;border:0;overflow:hidden}";
  return {
    policy: [SANDBOX, ...NOTHING_ELSE, "style-src 'unsafe-inline'", `frame-src ${documentUrl}`].join("; "),
    html: `<!doctype html><html lang="en"><title>Panel</title><style>${style}</style><iframe title="Document" src="${documentUrl}"></iframe>`,
  };
}

function documentPolicy(format: Format, guest: string, mayUseNetwork: boolean): string {
  const network = mayUseNetwork ? " https: http:" : "";
  const ownScriptOnly = [
    `script-src ${guest}`,
    `style-src ${guest} 'unsafe-inline'`,
    `font-src ${guest}`,
    `img-src data:${network}`,
  ];
  const anyScript = [
    `script-src ${guest} 'unsafe-inline' 'unsafe-eval' blob:${network}`,
    `style-src ${guest} 'unsafe-inline'${network}`,
    `font-src ${guest} data:${network}`,
    ...["img", "media", "connect"].map((kind) => `${kind}-src data: blob:${network}`),
  ];
  return [SANDBOX, ...NOTHING_ELSE, ...(format === "html" ? anyScript : ownScriptOnly)].join("; ");
}

/**
 * An HTML document follows Ember's head as it is. The parser drops a second doctype and merges a second
 * `<html>` or `<head>`, so a whole page and a fragment both come out right.
 */
export function documentPage(parcel: Parcel, origin: string, mayUseNetwork: boolean): Framed {
  const guest = `${origin}${GUEST_PREFIX}`;
  const isPage = parcel.format === "html";
  const name = isPage ? "page" : "document";
  const json = JSON.stringify(isPage ? { ...parcel, content: "" } : parcel).replaceAll("<", "\\u003c");
  const head = [
    '<!doctype html><html lang="en"><meta charset="utf-8">',
    `<link rel="stylesheet" href="${guest}${name}.css">`,
    `<script type="application/json" id="${PARCEL_ID}">${json}</script>`,
    `<script src="${guest}${name}.js"></script>`,
  ];
  return {
    policy: documentPolicy(parcel.format, guest, mayUseNetwork),
    html: `${head.join("")}${isPage ? parcel.content : "<title>Document</title><main></main>"}`,
  };
}
