import type * as Result from "effect/Result";
import type { Palette } from "../palette.ts";

export interface ImportedTheme {
  readonly name: string;
  readonly palette: Palette;
}

export interface ImportProblem {
  /** Counted from 1. Absent when the file as a whole is at fault. */
  readonly line?: number;
  readonly message: string;
}

export type Import = Result.Result<ReadonlyArray<ImportedTheme>, ImportProblem>;
