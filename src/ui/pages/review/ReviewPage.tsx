import "./review.css";
import "./code/code.css";
import "./changes/changes.css";
import "./checks/checks.css";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../kit/Button.tsx";
import { EmptyState } from "../../kit/EmptyState.tsx";
import { loadMarkdown } from "../../kit/Markdown.tsx";
import { t } from "../../state/translate.ts";
import { ChangesTab } from "./changes/ChangesTab.tsx";
import { ChecksTab } from "./checks/ChecksTab.tsx";
import { FilesTab } from "./files/FilesTab.tsx";
import { uncommitted } from "./queries.ts";
import { ShipPane } from "./ship/ShipPane.tsx";
import { isShipping, news, tab, watchReview } from "./state.ts";
import { Toolbar } from "./Toolbar.tsx";
import { target } from "./target.ts";
import { Loading } from "./Unanswered.tsx";

function Body() {
  const latest = news.value;
  if (latest === null) {
    return <Loading title={t("Reading the repository…")} />;
  }
  if (latest.kind === "nothing") {
    return <EmptyState pose="idle" title={t("Nothing to review")} text={latest.message} />;
  }
  if (latest.kind === "failed") {
    return (
      <EmptyState pose="error" title={t("The repository could not be read")} text={latest.message}>
        <Button
          label={t("Try again")}
          tone="plain"
          onClick={() => Object.assign(target, { value: { ...target.peek() } })}
        />
      </EmptyState>
    );
  }

  const { state } = latest;
  return (
    <div key={state.root} class="review-body">
      <div class="review-tab" role="tabpanel" aria-label={t(tab.value)}>
        {tab.value === "files" && <FilesTab />}
        {tab.value === "changes" && <ChangesTab state={state} />}
        {tab.value === "checks" && <ChecksTab state={state} />}
      </div>
      {isShipping.value && <ShipPane state={state} />}
    </div>
  );
}

/** When what had the keyboard goes away, the page takes it, so that its keys keep working. */
function keepKeyboard(page: HTMLElement): () => void {
  let wasShipping = false;
  page.addEventListener("focusin", ({ target: focused }) => {
    wasShipping = (focused as Element).closest(".review-ship") !== null;
  });

  function take(): void {
    const held = document.activeElement;
    if (held === document.body || held === page) {
      const steps = wasShipping ? page.querySelector<HTMLElement>(".review-ship") : null;
      (steps ?? page.querySelector<HTMLElement>(".review-lines") ?? page).focus({ preventScroll: true });
    }
  }
  const observer = new MutationObserver(take);
  observer.observe(page, { childList: true, subtree: true });
  page.focus();
  take();
  return () => observer.disconnect();
}

export function ReviewPage() {
  const page = useRef<HTMLDivElement>(null);
  useLayoutEffect(watchReview, []);
  useLayoutEffect(() => keepKeyboard(page.current as HTMLElement), []);
  useEffect(() => void loadMarkdown(), []);
  // On every tab, so that the steps never open on an old list of files to commit.
  useEffect(uncommitted.follow, []);

  return (
    <div ref={page} class="review" tabIndex={-1} data-tab={tab.value}>
      <Toolbar />
      <Body />
    </div>
  );
}
