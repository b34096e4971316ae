import { signal } from "@preact/signals";
import { briefReasons } from "../../domain/delivery/reasons.ts";
import type { Receipt } from "../../domain/delivery/receipt.ts";
import { showToast } from "./toasts.ts";
import { t } from "./translate.ts";

/** The briefs that wait, and those that never reached their agent. Oldest first. */
export const outstandingBriefs = signal<ReadonlyArray<Receipt>>([]);

function wasCutOff({ stranded, reason }: Receipt): boolean {
  return stranded && reason === briefReasons.sessionClosed;
}

export function receiveBriefs(receipts: ReadonlyArray<Receipt>): void {
  const waiting = outstandingBriefs.peek().filter(({ status }) => status === "queued");
  // Their card has gone with their session, so it cannot say this.
  if (receipts.some((receipt) => wasCutOff(receipt) && waiting.some(({ id }) => id === receipt.id))) {
    const message = t("A session was closed with briefs still waiting. `ember reopen` brings them back.");
    showToast({ tone: "info", message });
  }
  outstandingBriefs.value = receipts;
}
