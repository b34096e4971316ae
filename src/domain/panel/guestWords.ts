import type { English } from "../language/catalog.ts";

/** What Ember's own controls say inside a document, which has no catalog: the window sends it these. */
export const GUEST_WORDS = [
  "Mermaid cannot draw this diagram",
  "Diagram. Arrows pan, + and - zoom.",
  "Zoom out",
  "Zoom in",
  "Fit",
  "Save",
  "Save as SVG",
] as const satisfies ReadonlyArray<English>;

export type GuestWord = (typeof GUEST_WORDS)[number];
