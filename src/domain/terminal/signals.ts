/** What a program told its terminal, other than what to draw. The text in these is untrusted. */
export type TerminalSignal =
  | { readonly kind: "title"; readonly title: string }
  | { readonly kind: "bell" }
  /** OSC 7501, as sent: `state=working:app=claude-code:msg=…`. */
  | { readonly kind: "programStatus"; readonly report: string }
  /** OSC 9 and OSC 777. */
  | { readonly kind: "notification"; readonly text: string }
  /** OSC 9;4. */
  | { readonly kind: "progress"; readonly active: boolean }
  /** OSC 7 and OSC 9;9. */
  | { readonly kind: "folder"; readonly path: string }
  /** OSC 133. `line` is absolute. */
  | {
      readonly kind: "shellMark";
      readonly mark: "prompt" | "input" | "output" | "finished";
      readonly line: number;
      readonly exitCode: number | null;
    };

export interface Exit {
  readonly code: number;
  /** The number of the signal that ended the program, if one did. */
  readonly signal: number | null;
}
