/**
 * Ember finds an agent's input box and dialogs by that agent's own rules, in `src/agents`. A costume
 * is the least that a stand-in must draw to satisfy them.
 */
export interface Costume {
  /** The characters that the rows above and below the input box are made of. */
  readonly borders: readonly [top: string, bottom: string];
  readonly prompt: string;
  /** What starts an entry of the conversation. */
  readonly bullet: string;
  readonly dialog: {
    readonly top: string;
    readonly caret: string;
    readonly isNumbered: boolean;
    readonly hint: string;
    readonly bottom?: string;
  };
}

export const COSTUMES: Readonly<Record<string, Costume>> = {
  claude: {
    borders: ["─", "─"],
    prompt: "❯ ",
    bullet: "● ",
    dialog: { top: "─", caret: "❯", isNumbered: true, hint: "Enter to confirm · Esc to cancel" },
  },
  codex: {
    borders: ["", ""],
    prompt: "› ",
    bullet: "• ",
    dialog: { top: "", caret: "›", isNumbered: true, hint: "Enter to confirm · Esc to cancel" },
  },
  gemini: {
    borders: ["▄", "▀"],
    prompt: " > ",
    bullet: "✦ ",
    dialog: { top: "╭─", caret: "●", isNumbered: true, hint: "", bottom: "╰─" },
  },
  pi: {
    borders: ["─", "─"],
    prompt: "",
    bullet: " ",
    dialog: { top: "─", caret: "→", isNumbered: false, hint: "↑↓ navigate  enter select  esc cancel" },
  },
};
