import { computed, signal } from "@preact/signals";
import type { Chip } from "../../../domain/panel/chips.ts";
import { currentDocument } from "../../../domain/panel/panel.ts";
import type { Pointed } from "../../../domain/panel/wording.ts";
import { panels } from "../../state/panels.ts";
import { activeSessionId } from "../../state/sessions.ts";

export const activePanel = computed(() =>
  panels.value.find(({ session }) => session === activeSessionId.value),
);
export const isPanelOpen = computed(() => activePanel.value?.isOpen ?? false);
export const shownDocument = computed(() => activePanel.value && currentDocument(activePanel.value));

/** What an HTML document wants done. Nothing is, until the user confirms it outside the frame. */
export type Proposal = ({ readonly kind: "chip" } & Chip) | { readonly kind: "link"; readonly url: string };
export const proposal = signal<Proposal | null>(null);

/** `choosing` until the user has picked something, which then waits for their request. */
export const pointing = signal<"off" | "choosing" | Pointed>("off");

/** The hosts that the document was stopped from loading from. */
export const blockedHosts = signal<ReadonlyArray<string>>([]);
export const hasTriedToLeave = signal(false);

/** How often the document has taken the keyboard unasked. A page that keeps at it is unloaded. */
export const keyboardGrabs = signal(0);
const MOST_GRABS = 3;
export const isStopped = computed(
  () => keyboardGrabs.value >= MOST_GRABS && shownDocument.value?.format === "html",
);

/** Counts up to load the same document again. */
export const reloads = signal(0);

/** True while the panel slides. */
export const isPanelMoving = signal(false);

const load = computed(() => `${shownDocument.value?.id} ${activePanel.value?.url} ${reloads.value}`);

function forgetLoad(): void {
  proposal.value = null;
  pointing.value = "off";
  blockedHosts.value = [];
  hasTriedToLeave.value = false;
  keyboardGrabs.value = 0;
}

load.subscribe(forgetLoad);
isPanelOpen.subscribe((isOpen) => isOpen || forgetLoad());
