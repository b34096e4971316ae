import "./LoopPage.css";
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { chosenRow } from "../../../domain/loop/view/choice.ts";
import { Button } from "../../kit/Button.tsx";
import { EmptyState } from "../../kit/EmptyState.tsx";
import { t } from "../../state/translate.ts";
import { Activity } from "./Activity.tsx";
import { Changes } from "./Changes.tsx";
import { PlanDialog, StartDialog } from "./dialogs.tsx";
import { Lists } from "./Lists.tsx";
import { Notices } from "./Notices.tsx";
import { Chosen } from "./Receipt.tsx";
import { choice, chosen, dialog, folder, isPlanning, problem, snapshot, watchLoop } from "./state.ts";
import { show, Toolbar } from "./Toolbar.tsx";

function Body() {
  if (folder.value === null) {
    return (
      <EmptyState
        pose="idle"
        title={t("No project")}
        text={t("Choose a project above, or start a session in your repository.")}
      />
    );
  }
  if (problem.value !== null) {
    return <EmptyState pose="question" title={t("The loop cannot work here")} text={problem.value} />;
  }
  if (choice.value === null) {
    return <p class="loop-hint">{t("Reading the PRDs…")}</p>;
  }
  if (choice.value.snapshot.prds.length === 0 && isPlanning.value) {
    return <EmptyState pose="working" title={t("Planning…")} text="" />;
  }
  if (choice.value.snapshot.prds.length === 0) {
    const text = t(
      "A PRD in `docs/prd` lists what must hold. The loop has an agent build each point, and proves it before it calls it done.",
    );
    return (
      <EmptyState pose="idle" title={t("No PRDs yet")} text={text}>
        <Button
          label={t("Plan a PRD")}
          tone="primary"
          command="plan"
          aria-haspopup="dialog"
          onClick={show("plan")}
        />
      </EmptyState>
    );
  }

  const row = chosenRow(choice.value);
  return (
    <div class="loop-body">
      <Lists choice={choice.value} />
      <div class="loop-column loop-work">
        {row === undefined || row.kind === "prd" ? (
          <Activity activity={choice.value.snapshot.activity} />
        ) : (
          <Chosen row={row} />
        )}
        <Changes />
      </div>
    </div>
  );
}

/** Esc first lets go of what is chosen, and only then leaves the page. */
function letGo(event: KeyboardEvent): void {
  if (event.key === "Escape" && chosen.value !== null && dialog.value === null) {
    event.preventDefault();
    event.stopPropagation();
    chosen.value = null;
  }
}

/** Where the keyboard rests: the first of these that there is. */
const RESTS = ['.loop-row[tabindex="0"]', ".empty-state button", ".loop-project"];

/** The page holds the keyboard until it is read, and again when the control that had it has gone. */
function useKeyboard(page: RefObject<HTMLElement | null>): void {
  const isRead = snapshot.value !== null || problem.value !== null || folder.value === null;
  const isWaiting = useRef(true);

  useLayoutEffect(() => page.current?.focus(), []);
  useEffect(() => {
    const holder = document.activeElement;
    if (holder === document.body || (isWaiting.current && holder === page.current)) {
      const rest = RESTS.map((selector) => page.current?.querySelector<HTMLElement>(selector)).find(Boolean);
      (isRead ? rest : page.current)?.focus({ preventScroll: true });
    }
    isWaiting.current = !isRead;
  });
}

export function LoopPage() {
  const page = useRef<HTMLElement>(null);
  useEffect(watchLoop, []);
  useKeyboard(page);

  return (
    <section ref={page} class="loop" aria-label={t("Loop")} tabIndex={-1} onKeyDown={letGo}>
      <Toolbar />
      <Notices />
      <Body />
      {dialog.value === "start" && snapshot.value && <StartDialog snapshot={snapshot.value} />}
      {dialog.value === "plan" && <PlanDialog />}
    </section>
  );
}
