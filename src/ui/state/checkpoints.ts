import { showToast } from "./toasts.ts";
import { t } from "./translate.ts";

export function toastSkippedCheckpoint(name: string, reason: string): void {
  const message = t("The turn in {name} has no checkpoint, so Ember cannot undo it.", { name });
  showToast({ tone: "error", message, detail: reason });
}
