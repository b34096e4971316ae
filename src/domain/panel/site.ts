// The web view that shows a website under Electron, as the page sees it.
import * as Schema from "effect/Schema";
import type { PassedKey } from "./messages.ts";
import type { Pointed } from "./wording.ts";

export const SitePlace = Schema.Struct({
  /** Another document gets a new view, with a history of its own. */
  document: Schema.String,
  url: Schema.String,
  /** In the page's pixels. The view lies over the whole page, so this is null while a dialog is up. */
  bounds: Schema.NullOr(
    Schema.Struct({ x: Schema.Finite, y: Schema.Finite, width: Schema.Finite, height: Schema.Finite }),
  ),
  /** Ember's shortcuts, as `chordText` spells them. The site never gets these. */
  chords: Schema.Array(Schema.String),
});
export type SitePlace = typeof SitePlace.Type;

export const SiteAction = Schema.Literals(["back", "forward", "reload", "stopPointing"]);
export type SiteAction = typeof SiteAction.Type;

export interface SiteState {
  readonly url: string;
  readonly canGoBack: boolean;
  readonly canGoForward: boolean;
  /** Chromium's name for why the last load failed. */
  readonly failure: string | null;
}

export type SiteEvent =
  { readonly kind: "state"; readonly state: SiteState } | { readonly kind: "key"; readonly press: PassedKey };

export interface SiteView {
  /** Null closes it. */
  place(place: SitePlace | null): void;
  act(action: SiteAction): void;
  /** Null if the user gave up. */
  point(): Promise<Pointed | null>;
  onEvent(listener: (event: SiteEvent) => void): void;
}
