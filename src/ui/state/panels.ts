import { signal } from "@preact/signals";
import type { ServedPanel } from "../../domain/panel/panel.ts";

/** Only the sessions whose panel has been used have one. */
export const panels = signal<ReadonlyArray<ServedPanel>>([]);
