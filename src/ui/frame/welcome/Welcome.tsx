import "./Welcome.css";
import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import { useRef } from "preact/hooks";
import { Button } from "../../kit/Button.tsx";
import { Cinder } from "../../kit/Cinder.tsx";
import { Keys } from "../../kit/Keys.tsx";
import { runNamedCommand } from "../../state/commands.ts";
import { chordFor } from "../../state/keyboard.ts";
import { t } from "../../state/translate.ts";
import { AgentsStep } from "./AgentsStep.tsx";
import { CardsStep } from "./CardsStep.tsx";
import { SkillsStep } from "./SkillsStep.tsx";
import { isWelcomeShown } from "./state.ts";

const STEPS = [AgentsStep, SkillsStep, CardsStep];

function closeOnEscape(event: KeyboardEvent): void {
  if (event.key === "Escape") {
    void runNamedCommand("welcome done", {});
  }
}

function Steps() {
  const step = useSignal(0);
  const foot = useRef<HTMLDivElement>(null);
  const Step = STEPS[step.value] ?? AgentsStep;
  const isLast = step.value === STEPS.length - 1;

  function goBack(): void {
    // The first step has no Back to keep the keyboard.
    if (step.value === 1 && foot.current?.contains(document.activeElement)) {
      foot.current.querySelector<HTMLElement>('[data-tone="primary"]')?.focus();
    }
    step.value--;
  }

  return (
    <aside class="welcome" aria-label={t("Welcome to Ember")} onKeyDown={closeOnEscape}>
      <div class="welcome-head">
        <Cinder pose="done" />
        <h2>{t("Welcome to Ember")}</h2>
        <Keys chord={chordFor("panel focus")} />
        <Button label={t("Close the walk-through")} icon={X} command="welcome done" />
      </div>
      <div class="welcome-step">
        <Step />
      </div>
      <div ref={foot} class="welcome-foot">
        <span>{t("{step} of {total}", { step: step.value + 1, total: STEPS.length })}</span>
        {step.value > 0 && <Button label={t("Back")} onClick={goBack} />}
        {isLast ? (
          <Button label={t("Done")} tone="primary" command="welcome done" />
        ) : (
          <Button label={t("Next")} tone="primary" onClick={() => step.value++} />
        )}
      </div>
    </aside>
  );
}

/** The first launch's walk-through. It is not modal: the terminal beside it works from the first moment. */
export function Welcome() {
  return isWelcomeShown.value ? <Steps /> : null;
}
