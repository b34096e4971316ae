import { Check, Ellipsis, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../kit/Button.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { t } from "../../state/translate.ts";
import { type Outcome, outcomes } from "./runLine.ts";

const ICONS = { running: Ellipsis, done: Check, failed: X };

function OutcomeView({ outcome: { line, state, text, cancel } }: { readonly outcome: Outcome }) {
  const Icon = ICONS[state];
  const words = { running: t("Running"), done: t("Done"), failed: t("Failed") };
  const sentence = state === "running" ? t("Running… You can close this, and it goes on.") : text;

  return (
    <div class="outcome" data-state={state}>
      <p class="outcome-line">
        <Icon size={14} role="img" aria-label={words[state]} />
        <span class="truncate">{line}</span>
        {cancel && <Button label={t("Cancel")} onClick={cancel} />}
      </p>
      {state === "done" ? (
        text !== "" && <pre class="outcome-text">{text}</pre>
      ) : (
        <p class="outcome-text">
          <Prose text={sentence} />
        </p>
      )}
    </div>
  );
}

export function Outcomes() {
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => log.current?.scrollTo(0, 0), [outcomes.value[0]?.id]);

  return outcomes.value.length === 0 ? null : (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which the keyboard must be able to do
    <div ref={log} class="outcomes" role="log" tabIndex={0} aria-label={t("Results")}>
      {outcomes.value.map((outcome) => (
        <OutcomeView key={outcome.id} outcome={outcome} />
      ))}
    </div>
  );
}
