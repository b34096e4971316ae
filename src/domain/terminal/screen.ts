export interface Size {
  readonly columns: number;
  readonly rows: number;
}

/** The size of a pane that no window has shown yet. */
export const DEFAULT_SIZE: Size = { columns: 120, rows: 36 };

/** What a pane shows right now, as text. */
export interface Screen {
  readonly size: Size;
  /** One entry for each row, without trailing blanks. */
  readonly rows: ReadonlyArray<string>;
  /** For each row, whether it continues the row above because the text reached the right edge. */
  readonly wrapped: ReadonlyArray<boolean>;
  readonly cursor: { readonly column: number; readonly row: number; readonly visible: boolean };
  readonly alternate: boolean;
  readonly bracketedPaste: boolean;
  readonly applicationCursorKeys: boolean;
}
