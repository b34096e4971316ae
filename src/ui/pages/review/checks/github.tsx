import { RefreshCw } from "lucide-preact";
import type { English } from "../../../../domain/language/catalog.ts";
import type { GitHubTrouble } from "../../../../domain/review/pull.ts";
import { Button } from "../../../kit/Button.tsx";
import { callHost } from "../../../state/commands.ts";
import { t } from "../../../state/translate.ts";
import { amend, perCheckout } from "../state.ts";
import { Task } from "../Task.ts";
import { target } from "../target.ts";

export const TROUBLES: Readonly<Record<GitHubTrouble, English>> = {
  missing: "The GitHub CLI is not installed",
  "signed-out": "The GitHub CLI is signed out",
  "rate-limit": "GitHub's rate limit is reached",
  "no-remote": "This repository is not on GitHub",
  failed: "GitHub could not be asked",
};

export const refreshing = perCheckout(() => new Task());

export function RefreshButton({ isWorded = false }: { readonly isWorded?: boolean }) {
  const task = refreshing();
  const refresh = () =>
    task.run(async () => {
      const state = await callHost("review status", target.peek());
      amend(() => state, state.root);
    });

  return (
    <Button
      label={t("Ask GitHub again")}
      {...(isWorded ? { tone: "plain" } : { icon: RefreshCw })}
      command="review status"
      disabled={task.isBusy.value}
      onClick={refresh}
    />
  );
}
