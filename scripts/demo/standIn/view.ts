/** All that a stand-in shows. Each turn changes it, and `paint` draws it. */
export interface View {
  readonly entries: Entry[];
  draft: string;
  /** What it is doing, while a turn runs. */
  activity: string | null;
  permission: Permission | null;
}

export type Entry =
  | { readonly kind: "prompt" | "reply" | "error" | "notice"; readonly text: string }
  | { readonly kind: "tool"; readonly text: string; readonly output: ReadonlyArray<string> };

export interface Permission {
  readonly command: string;
  highlighted: number;
  answer(isAllowed: boolean): void;
}

/** The first allows, and the last refuses. */
export const PERMISSION_OPTIONS = ["Yes", "No"];
