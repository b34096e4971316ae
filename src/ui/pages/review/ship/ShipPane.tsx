import "./ship.css";
import { X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ReviewState } from "../../../../domain/review/state.ts";
import { Button } from "../../../kit/Button.tsx";
import { t } from "../../../state/translate.ts";
import { isShipping } from "../state.ts";
import { CommitStep, PushStep } from "./CommitStep.tsx";
import { MergeStep } from "./MergeStep.tsx";
import { PullStep } from "./PullStep.tsx";

export function ShipPane({ state }: { readonly state: ReviewState }) {
  const pane = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const before = document.activeElement as HTMLElement | null;
    (pane.current?.querySelector<HTMLElement>("[aria-current] textarea") ?? pane.current)?.focus();
    return () => before?.focus({ preventScroll: true });
  }, []);

  function closeOnEscape(event: KeyboardEvent): void {
    if (event.key === "Escape" && !event.isComposing && !(event.target as Element).closest("dialog")) {
      event.preventDefault();
      isShipping.value = false;
    }
  }

  return (
    <section
      ref={pane}
      class="review-ship"
      aria-label={t("From commit to merge")}
      tabIndex={-1}
      onKeyDown={closeOnEscape}
    >
      <div class="review-bar">
        <h2 class="review-grow">{t("From commit to merge")}</h2>
        <Button label={t("Close")} icon={X} command="review ship" />
      </div>
      <ol>
        <CommitStep state={state} />
        <PushStep state={state} />
        <PullStep state={state} />
        <MergeStep state={state} />
      </ol>
    </section>
  );
}
