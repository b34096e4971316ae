// Entry point for HTML documents. It runs before the page's own scripts, and is trusted no more than they are.
import "./page.css";
import { type Chip, readChipLink } from "../domain/panel/chips.ts";
import { WHITE } from "../domain/theme/contrast.ts";
import { keepLegible } from "./legibility.ts";
import { followLink, joinWindow, LOOK_EVENT, look, tellWindow } from "./window.ts";

function chipOn(pressed: Element): Chip | undefined {
  for (const how of ["send", "type"] as const) {
    const text = pressed.getAttribute(`data-ember-${how}`);
    if (text !== null) {
      return { how, text: text || (pressed.textContent ?? "").trim() };
    }
  }
  return readChipLink(pressed.getAttribute("href") ?? "");
}

function onClick(event: MouseEvent): void {
  const path = event.composedPath().filter((target) => target instanceof Element);
  const chip = path.map(chipOn).find((found) => found !== undefined);
  if (chip === undefined) {
    followLink(event);
  } else {
    event.preventDefault();
    tellWindow({ kind: "chip", ...chip });
  }
}

/** An opaque origin throws at any use of storage, which would stop many a page at its first line. */
function lendStorage(name: "localStorage" | "sessionStorage"): void {
  const items = new Map<string, string>();
  const storage = {
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, value: unknown) => void items.set(key, String(value)),
    removeItem: (key: string) => void items.delete(key),
    clear: () => items.clear(),
  };
  Object.defineProperty(window, name, { value: storage });
}

const groundStyle = document.createElement("style");

/**
 * Gives a page that has no background the theme's, and says what is behind everything. It cannot be in
 * the style sheet, where it would stop a background on the body from filling the frame.
 */
function layGround(): string {
  groundStyle.remove();
  const [root, body] = [getComputedStyle(document.documentElement), getComputedStyle(document.body)];
  const otherMode = root.colorScheme.includes("dark") ? "#121212" : WHITE;
  const isInMode = root.colorScheme.includes(look.dark ? "dark" : "light");
  const ground = isInMode ? (look.variables.background ?? WHITE) : otherMode;

  if (body.backgroundColor === "rgba(0, 0, 0, 0)" && body.backgroundImage === "none") {
    groundStyle.textContent = `@layer ember { :root { background-color: ${ground}; } }`;
    document.head.append(groundStyle);
  }
  return ground;
}

/** A page that focuses a field as it loads means no harm, but the user is typing in the terminal. */
function focusOnlyWhenEntered(): void {
  const { focus } = HTMLElement.prototype;
  HTMLElement.prototype.focus = function (options) {
    if (document.hasFocus()) {
      focus.call(this, options);
    }
  };
}

joinWindow();
focusOnlyWhenEntered();
// Chromium enforces the ban on WebRTC by ending the frame. Without these, a page merely gets an error.
Reflect.deleteProperty(window, "RTCPeerConnection");
Reflect.deleteProperty(window, "webkitRTCPeerConnection");
lendStorage("localStorage");
lendStorage("sessionStorage");
window.addEventListener("click", onClick);
// A finger counts as a press only when it lifts.
for (const name of ["pointerdown", "pointerup"]) {
  window.addEventListener(name, () => tellWindow({ kind: "pressed" }), { capture: true });
}
window.addEventListener("submit", (event) => event.preventDefault());
window.addEventListener("beforeunload", () => tellWindow({ kind: "left" }));
window.addEventListener("DOMContentLoaded", () => {
  const correct = keepLegible(layGround);
  window.addEventListener(LOOK_EVENT, correct);
  tellWindow({ kind: "ready" });
});
