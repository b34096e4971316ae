/** Faults and warnings of the PRDs, and news of the session that the page started. */
import { FilePlus2, TriangleAlert, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { Banner } from "../../kit/Banner.tsx";
import { Button } from "../../kit/Button.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { callHost } from "../../state/commands.ts";
import { showSession } from "../../state/sessions.ts";
import { t } from "../../state/translate.ts";
import { hasLaunchEnded, isPlanning, launched, launchedCard, snapshot } from "./state.ts";

const READ_LINES = 40;

/** A command that is refused, as for a dirty tree, says why only on its own screen. */
function Launch() {
  const card = launchedCard.value;
  const hasEnded = hasLaunchEnded.value;
  const [refusal, setRefusal] = useState<string | undefined>();
  useEffect(() => {
    setRefusal(undefined);
    if (card !== undefined && hasEnded) {
      callHost("read", { session: card.id, lines: READ_LINES }).then(
        ({ text }) => setRefusal(/^ember: ([\s\S]*)/m.exec(text)?.[1]?.trim()),
        () => undefined,
      );
    }
  }, [card?.id, hasEnded]);

  if (card === undefined || (refusal === undefined && !isPlanning.value)) {
    return null;
  }
  const actions = (
    <>
      <Button label={t("Show its session")} onClick={() => showSession(card.id)} />
      <Button
        label={t("Dismiss")}
        icon={X}
        onClick={() => {
          launched.value = null;
        }}
      />
    </>
  );
  return (
    <Banner
      icon={isPlanning.value ? FilePlus2 : TriangleAlert}
      tone={isPlanning.value ? "quiet" : "error"}
      actions={actions}
    >
      <Prose text={refusal ?? t("An agent is studying the code. The PRD will appear here.")} />
    </Banner>
  );
}

export function Notices() {
  const { faults = [], warnings = [] } = snapshot.value ?? {};
  return (
    <div class="loop-notices" tabIndex={faults.length + warnings.length > 1 ? 0 : undefined}>
      <Launch />
      {[...faults, ...warnings].map((text, index) => (
        <Banner key={text} icon={TriangleAlert} tone={index < faults.length ? "error" : "quiet"}>
          <Prose text={text} />
        </Banner>
      ))}
    </div>
  );
}
