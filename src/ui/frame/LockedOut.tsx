import type { Lockout } from "../../client/window/token.ts";
import { Button } from "../kit/Button.tsx";
import { EmptyState } from "../kit/EmptyState.tsx";
import { t } from "../state/translate.ts";

function explain(lockout: Lockout): { title: string; text: string } {
  switch (lockout) {
    case "usedLink":
      return {
        title: t("This link has been used"),
        text: t(
          "A link opens Ember once, and only for a while. Run `ember url` in a terminal for a new one.",
        ),
      };
    case "noToken":
      return {
        title: t("Open Ember with a link"),
        text: t(
          "This browser has not been let in yet. Run `ember url` in a terminal, and open the link that it prints.",
        ),
      };
    case "staleToken":
      return {
        title: t("This window needs a new link"),
        text: t(
          "The host no longer knows it. Run `ember` in a terminal, or `ember url` for a link to open here.",
        ),
      };
    case "unreachable":
      return {
        title: t("The host did not answer"),
        text: t("Try again. If it has stopped, run `ember` in a terminal to start it."),
      };
  }
}

export function LockedOut({ lockout }: { readonly lockout: Lockout }) {
  const isUnreachable = lockout === "unreachable";
  return (
    <main class="whole-window">
      <h1 class="visually-hidden">Ember</h1>
      <EmptyState pose={isUnreachable ? "error" : "question"} {...explain(lockout)}>
        {isUnreachable && <Button label={t("Try again")} tone="primary" onClick={() => location.reload()} />}
      </EmptyState>
    </main>
  );
}
