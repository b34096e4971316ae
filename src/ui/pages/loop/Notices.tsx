/** Faults and warnings of the PRDs, and news of the session that the page started. */
import { FilePlus2, TriangleAlert, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { Banner } from "../../kit/Banner.tsx";
import { Button } from "../../kit/Button.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { callHost } from "../../state/commands.ts";
import { cards, showSession } from "../../state/sessions.ts";
import { t } from "../../state/translate.ts";
import { folder, launched, snapshot } from "./state.ts";

const READ_LINES = 40;

/** A command that is refused, as for a dirty tree, says why only on its own screen. */
function Launch() {
  const card = cards.value.find(({ id }) => id === launched.value?.id);
  const hasEnded = card?.status.state === "exited" || card?.status.state === "error";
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

  const isPlanning = launched.value?.command === "plan" && !hasEnded;
  if (
    card === undefined ||
    launched.value?.folder !== folder.value ||
    (refusal === undefined && !isPlanning)
  ) {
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
      icon={isPlanning ? FilePlus2 : TriangleAlert}
      tone={isPlanning ? "quiet" : "error"}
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
