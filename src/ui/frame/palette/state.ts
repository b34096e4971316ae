import { signal } from "@preact/signals";

export interface Opening {
  readonly kind: "palette" | "commandLine";
  /** What the field starts with. */
  readonly text: string;
}

/** The palette and the command line take each other's place. */
export const openPicker = signal<Opening | null>(null);

/** Resolves once the dialog has given the keyboard back, which a command that moves it relies on. */
export async function closePicker(): Promise<void> {
  openPicker.value = null;
  await new Promise((resolve) => setTimeout(resolve));
}

/** The key that opened one closes it, and the other's key switches over. Gives whether it was such a key. */
export function answerOwnKeys(command: string | undefined, event: KeyboardEvent): boolean {
  if (command !== "palette" && command !== "command-line") {
    return false;
  }
  event.preventDefault();
  const kind = command === "palette" ? "palette" : "commandLine";
  if (!event.repeat) {
    openPicker.value = openPicker.value?.kind === kind ? null : { kind, text: "" };
  }
  return true;
}
