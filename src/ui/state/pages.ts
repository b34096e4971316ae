import { signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ComponentType } from "preact";
import type { CommandName } from "../../domain/commands/table.ts";

/** A view that takes the terminal's place. The sidebar gets a button for it. */
export interface Page {
  readonly id: string;
  /** In English; it is translated where it is shown. */
  readonly title: string;
  readonly icon: LucideIcon;
  /** The command that opens it. */
  readonly command: CommandName;
  readonly view: ComponentType;
}

/** Null while the window shows a session. */
export const openPageId = signal<string | null>(null);

export function openPage(id: string): void {
  openPageId.value = id;
}

export function closePage(): void {
  openPageId.value = null;
}
