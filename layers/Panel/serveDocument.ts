import * as Effect from "effect/Effect";
import type { ServedDocument } from "../../services/Bridge.ts";
import type { Config } from "../../services/Config.ts";
import { documentPage, type Framed, wrapperPage } from "../../src/domain/panel/framing.ts";
import { lookOf } from "../../src/domain/panel/look.ts";
import { themeFor } from "../../src/domain/theme/themeFor.ts";
import type { Addresses } from "./Addresses.ts";
import type { PanelRecords } from "./records.ts";
import type { Shelf } from "./Shelf.ts";

export interface Sources {
  readonly origin: string;
  readonly addresses: Addresses;
  readonly shelf: Shelf;
  readonly records: PanelRecords;
  readonly config: Config["Service"];
}

/** For what a CSP does not govern: WebRTC, preconnect and DNS hints. Only Chromium knows the first. */
const OFFLINE_HEADERS = { "Connection-Allowlist": "(response-origin)", "X-DNS-Prefetch-Control": "off" };

function toServed({ policy, html }: Framed, isOffline: boolean): ServedDocument {
  return { html, headers: { "Content-Security-Policy": policy, ...(isOffline ? OFFLINE_HEADERS : {}) } };
}

export const serveDocument = Effect.fnUntraced(
  function* ({ origin, addresses, shelf, records, config }: Sources, path: string) {
    const requested = addresses.read(path);
    const found = requested && (yield* shelf.find(requested.document));
    if (!requested || !found || found.document.format === "website") {
      return undefined;
    }

    const { id, format, language, mayUseNetwork } = found.document;
    if (!requested.isInner) {
      return toServed(wrapperPage(addresses.innerUrl(id)), !mayUseNetwork);
    }

    const settings = yield* config.settings;
    const content = yield* records.content(id);
    // It may have been replaced meanwhile, and what replaced it has not been allowed the network.
    if (content === undefined || addresses.read(path) === undefined) {
      return undefined;
    }
    const look = lookOf(themeFor(settings), settings.font.family);
    return toServed(documentPage({ format, language, content, look }, origin, mayUseNetwork), !mayUseNetwork);
  },
  Effect.catch((failure) => Effect.as(Effect.logWarning(failure.message), undefined)),
);
