export type KeyPlatform = "mac" | "windows" | "linux";

/** From Node's name for the system. */
export function keyPlatformOf(system: string): KeyPlatform {
  if (system === "darwin") {
    return "mac";
  }
  return system === "win32" ? "windows" : "linux";
}

/** One key with its modifiers. `key` is a capital letter, a digit, a sign, or a name such as `F2`. */
export interface Chord {
  readonly ctrl: boolean;
  readonly alt: boolean;
  readonly shift: boolean;
  readonly meta: boolean;
  readonly key: string;
}

/** The part of a `KeyboardEvent` that decides which chord it is. */
export interface KeyPress {
  readonly key: string;
  readonly code: string;
  readonly ctrlKey: boolean;
  readonly altKey: boolean;
  readonly shiftKey: boolean;
  readonly metaKey: boolean;
  readonly isComposing: boolean;
  getModifierState(modifier: string): boolean;
}

/** Keys whose character changes with Shift or the layout, by their place on the keyboard. */
const SIGN_AT: Readonly<Record<string, string>> = {
  BracketLeft: "[",
  BracketRight: "]",
  Comma: ",",
  Period: ".",
  Slash: "/",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Backquote: "`",
  Equal: "Plus",
  Minus: "Minus",
};

const KEY_NAMES: Readonly<Record<string, string>> = {
  ArrowUp: "Up",
  ArrowDown: "Down",
  ArrowLeft: "Left",
  ArrowRight: "Right",
  Escape: "Esc",
  " ": "Space",
  "+": "Plus",
  "-": "Minus",
  _: "Minus",
};

const KEY_LABELS: Readonly<Record<string, string>> = {
  Up: "↑",
  Down: "↓",
  Left: "←",
  Right: "→",
  Plus: "+",
  Minus: "−",
};

function keyName(key: string): string {
  const named = Object.hasOwn(KEY_NAMES, key) ? KEY_NAMES[key] : undefined;
  return named ?? (key.length === 1 ? key.toUpperCase() : key);
}

/** Reads a key as the command table spells it, such as `Mod+T` or `Alt+Shift+Plus`. */
export function parseChord(text: string, platform: KeyPlatform): Chord {
  const modifiers = text.split("+");
  const name = keyName(modifiers.pop() ?? "");
  const key = name.charAt(0).toUpperCase() + name.slice(1);
  const hasMod = modifiers.includes("Mod");
  const hasCmdOrCtrl = hasMod || modifiers.includes("CmdOrCtrl");
  const isMac = platform === "mac";

  return {
    ctrl: modifiers.includes("Ctrl") || (hasCmdOrCtrl && !isMac),
    alt: modifiers.includes("Alt"),
    shift: modifiers.includes("Shift") || (hasMod && !isMac),
    meta: modifiers.includes("Cmd") || (hasCmdOrCtrl && isMac),
    key,
  };
}

/** The chord that was pressed, or null when the press is part of typing text: an IME's, or AltGr's. */
export function chordOf(press: KeyPress, platform: KeyPlatform): Chord | null {
  const isAltGraph = platform !== "mac" && press.getModifierState("AltGraph");
  if (press.isComposing || press.key === "Process" || isAltGraph) {
    return null;
  }

  // Windows treats Ctrl+Alt as AltGr, so there only the character counts, and never the key's place.
  const mayBeText = platform === "windows" && press.ctrlKey && press.altKey;
  const key = mayBeText ? keyName(press.key) : pressedKey(press);
  return { ctrl: press.ctrlKey, alt: press.altKey, shift: press.shiftKey, meta: press.metaKey, key };
}

/** A Latin letter follows the layout. Any other character goes by its place, so Cyrillic and AZERTY work. */
function pressedKey({ key, code }: KeyPress): string {
  if (/^[a-z]$/i.test(key)) {
    return keyName(key);
  }

  const digit = /^Digit(\d)$/.exec(code)?.[1];
  const isSign = Object.values(SIGN_AT).includes(key) || key in KEY_NAMES;
  if (digit || isSign) {
    return digit ?? keyName(key);
  }
  return /^Key([A-Z])$/.exec(code)?.[1] ?? SIGN_AT[code] ?? keyName(key);
}

export function isSameChord(left: Chord, right: Chord): boolean {
  return (
    left.key === right.key &&
    left.ctrl === right.ctrl &&
    left.alt === right.alt &&
    left.shift === right.shift &&
    left.meta === right.meta
  );
}

function heldNames(chord: Chord, names: ReadonlyArray<string>): string[] {
  const held = [chord.ctrl, chord.alt, chord.shift, chord.meta];
  return names.filter((_name, index) => held[index]);
}

/** A chord in its one standard spelling, such as `Ctrl+Shift+T`. */
export function chordText(chord: Chord, platform: KeyPlatform): string {
  const names = ["Ctrl", "Alt", "Shift", platform === "mac" ? "Cmd" : "Super"];
  return [...heldNames(chord, names), chord.key].join("+");
}

/** The key caps to show for a chord, in the platform's own order and signs. */
export function chordLabels(chord: Chord, platform: KeyPlatform): string[] {
  const names = platform === "mac" ? ["⌃", "⌥", "⇧", "⌘"] : ["Ctrl", "Alt", "Shift", "Super"];
  return [...heldNames(chord, names), KEY_LABELS[chord.key] ?? chord.key];
}
