import "./HeldReports.css";
import type { Held } from "../../../domain/orchestrator/conversation.ts";
import { Button } from "../../kit/Button.tsx";
import { countWords } from "../../kit/words.ts";
import { t, tReceived } from "../../state/translate.ts";

export function HeldReports({ held: { reports, why } }: { readonly held: Held }) {
  const count = countWords(reports, "1 report waits.", "{count} reports wait.");
  const reason =
    why === "capped"
      ? t("It has taken many turns without you, and has paused.")
      : t("It takes no turn by itself until you say so.");

  return (
    <div class="held-reports">
      <p>
        {count} {tReceived(reason)}
      </p>
      <Button label={t("Continue")} tone="plain" command="orchestrator continue" />
    </div>
  );
}
