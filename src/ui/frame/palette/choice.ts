import type { CommandName } from "../../../domain/commands/table.ts";
import type { CommandEntry, Input } from "../../../domain/palette/entries.ts";
import type { Searchable } from "../../../domain/palette/rank.ts";
import type { Theme } from "../../../domain/theme/theme.ts";
import type { Option } from "./Picker.tsx";

/** A command that is being asked about. With nothing left in `asks`, the question is whether to go ahead. */
export type Step = CommandEntry;

export type Action =
  | { readonly kind: "run"; readonly command: CommandName; readonly input: Input }
  | { readonly kind: "step"; readonly step: Step }
  /** Puts this in the field, such as a prefix. */
  | { readonly kind: "type"; readonly text: string };

export interface Choice extends Searchable, Omit<Option, "marks"> {
  readonly marks?: ReadonlyArray<number>;
  /** Shown in the whole window while this is selected. */
  readonly theme?: Theme;
  readonly action: Action;
}

/** What the palette shows for one query. */
export interface Listing {
  readonly choices: ReadonlyArray<Choice>;
  /** More may come. */
  readonly isLoading?: boolean;
  /** What to say if there is no choice. */
  readonly empty: string;
  readonly problem?: string | undefined;
  /** The row to start on. */
  readonly first?: number;
}
