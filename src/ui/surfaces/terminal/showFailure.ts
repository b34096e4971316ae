import { describeFailure } from "../../state/commands.ts";
import { showToast } from "../../state/toasts.ts";

/** For work that a gesture starts. A command's failure is shown by `runCommand`. */
export function showFailure(failure: unknown): void {
  showToast({ tone: "error", message: describeFailure(failure) });
}
