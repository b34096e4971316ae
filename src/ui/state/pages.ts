import { type ReadonlySignal, signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ComponentType } from "preact";
import type { CommandName } from "../../domain/commands/table.ts";
import type { English } from "../../domain/language/catalog.ts";

/** A view that takes the terminal's place. The sidebar gets a button for it. */
export interface Page {
  readonly id: string;
  /** In English; it is translated where it is shown. */
  readonly title: English;
  readonly icon: LucideIcon;
  /**
   * The command that opens it, by calling `openPage`. While the page is open, that command's key and the
   * page's button go back to the session instead.
   */
  readonly command: CommandName;
  /** Fetches the view when the page is first opened: `async () => (await import("./View.tsx")).View`. */
  load(): Promise<ComponentType>;
  /** Its view calls `takeEarlyWords`, for what was typed while it loaded. */
  readonly takesWords?: boolean;
  /** Shown on its button, unless it is zero. */
  readonly count?: ReadonlySignal<number>;
  /** What it counts needs the person, so the count is amber. */
  readonly countNeedsYou?: boolean;
  /** Its button is an icon below the cards, and not a row above them. */
  readonly isInFoot?: boolean;
}

/** Null while the window shows a session. */
export const openPageId = signal<string | null>(null);

export function openPage(id: string): void {
  openPageId.value = id;
}

export function closePage(): void {
  openPageId.value = null;
}
