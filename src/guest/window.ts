// The frame's side of its talk with the window, which is the same for every kind of document.
import { chordOf, chordText } from "../domain/keys/chord.ts";
import { PARCEL_ID, type Parcel } from "../domain/panel/framing.ts";
import type { Look } from "../domain/panel/look.ts";
import type { FromGuest, ToGuest } from "../domain/panel/messages.ts";
import { spacedAfter } from "../domain/voice/spacedAfter.ts";
import { point, stopPointing } from "./pointing/picker.ts";
import { relabel } from "./words.ts";

/** Fired on `window` when the theme has changed, so that a page can paint its canvas again. */
export const LOOK_EVENT = "ember-theme";

export const parcel = JSON.parse(document.getElementById(PARCEL_ID)?.textContent ?? "") as Parcel;
export let look: Look = parcel.look;

let shortcuts: Extract<ToGuest, { kind: "keys" }> | undefined;

export function tellWindow(message: FromGuest): void {
  const options = { targetOrigin: "*", includeUserActivation: true };
  window.top?.postMessage(message, options);
}

/** In a layer, so that a page's own `:root` variables of the same names win. */
const lookStyle = document.createElement("style");

function applyLook(): void {
  const variables = Object.entries(look.variables).map(([name, value]) => `--${name}: ${value};`);
  const scheme = look.dark ? "dark" : "light";
  lookStyle.textContent = `@layer ember { :root { color-scheme: ${scheme}; ${variables.join(" ")} } }`;
  document.documentElement.dataset.emberMode = scheme;
}

async function pointOnce(): Promise<void> {
  const pointed = await point();
  if (pointed !== null) {
    tellWindow({ kind: "picked", ...pointed });
  }
}

function typeWords(words: string): boolean {
  const field = document.activeElement;
  const isField = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  const before = isField ? field.value.slice(0, field.selectionStart ?? undefined) : "";
  return document.execCommand("insertText", false, spacedAfter(before, words));
}

function receive(message: ToGuest): void {
  if (message.kind === "look" && JSON.stringify(message.look) !== JSON.stringify(look)) {
    look = message.look;
    applyLook();
    window.dispatchEvent(new Event(LOOK_EVENT));
  } else if (message.kind === "words") {
    relabel(message.words);
  } else if (message.kind === "type") {
    tellWindow({ kind: "typed", arrived: typeWords(message.words) });
  } else if (message.kind === "scroll") {
    window.scrollTo(0, message.top);
  } else if (message.kind === "keys") {
    shortcuts = message;
  } else if (message.kind === "point") {
    void (message.on ? pointOnce() : stopPointing());
  }
}

function passKeyUp(event: KeyboardEvent): void {
  const chord = shortcuts && chordOf(event, shortcuts.platform);
  if (event.key === "Escape") {
    tellWindow({ kind: "escape" });
  } else if (chord && shortcuts?.chords.includes(chordText(chord, shortcuts.platform))) {
    const { key, code, ctrlKey, altKey, shiftKey, metaKey } = event;
    event.preventDefault();
    tellWindow({ kind: "key", press: { key, code, ctrlKey, altKey, shiftKey, metaKey } });
  }
}

/** A link never navigates the frame. The window decides what becomes of a web address. */
export function followLink(event: MouseEvent): void {
  const link = event
    .composedPath()
    .find((target) => target instanceof Element && target.matches("a[*|href]"));
  const href =
    link instanceof Element ? (link.getAttribute("href") ?? link.getAttribute("xlink:href") ?? "") : "#";
  if (href.startsWith("#") || href.startsWith("javascript:") || event.defaultPrevented) {
    return;
  }
  event.preventDefault();
  if (/^https?:/i.test(href)) {
    tellWindow({ kind: "link", url: href });
  }
}

export function joinWindow(): void {
  document.head.append(lookStyle);
  applyLook();

  window.addEventListener("message", ({ source, data }) => source === window.top && receive(data as ToGuest));
  window.addEventListener("keydown", passKeyUp, { capture: true });
  window.addEventListener("scroll", () => tellWindow({ kind: "scrolled", top: window.scrollY }));
  window.addEventListener("securitypolicyviolation", ({ blockedURI, effectiveDirective }) => {
    // Allowing the network would not lift these.
    if (!/^(frame-src|form-action|object-src|base-uri)$/.test(effectiveDirective)) {
      tellWindow({ kind: "blocked", url: blockedURI });
    }
  });
}
