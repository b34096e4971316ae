/** The place just after a block's output: `length` characters into a line, which a prompt may go on with. */
export interface OutputEnd {
  readonly line: number;
  readonly length: number;
}

/** What a mirror makes of a shell's marks, or of the Enter key where there are none. */
export type BlockEvent =
  | { readonly kind: "prompt"; readonly line: number }
  | {
      readonly kind: "started";
      readonly line: number;
      readonly outputLine: number;
      readonly command: string;
      readonly guessed: boolean;
    }
  | {
      readonly kind: "finished";
      readonly end: OutputEnd;
      readonly exitCode: number | null;
      /** Looked for only in a guessed block. */
      readonly hasRed: boolean;
    }
  /** This line and all after it were wiped, and their numbers will be used again. */
  | { readonly kind: "erased"; readonly line: number }
  /** Nothing before this line is kept any longer. */
  | { readonly kind: "trimmed"; readonly line: number };

/** What the host knows and a mirror cannot see, for a shell that gives no marks. */
export type BlockHint = "commandEntered" | "blankEntered" | "shellWaits" | "programChanged";
