import { ChevronDown, FolderGit2, GitBranch, GitPullRequest, SendHorizontal } from "lucide-preact";
import type { English } from "../../../domain/language/catalog.ts";
import type { ReviewState } from "../../../domain/review/state.ts";
import { ReviewTab } from "../../../domain/review/view/commands.ts";
import { nextStep, type Step } from "../../../domain/review/view/nextStep.ts";
import { spelledOut } from "../../../domain/review/view/pieces.ts";
import { lastName } from "../../../domain/text/lastName.ts";
import { Button, commandHint } from "../../kit/Button.tsx";
import type { MenuItem } from "../../kit/Menu.tsx";
import { hideTooltip, useTooltip } from "../../kit/Tooltip.tsx";
import { countWords } from "../../kit/words.ts";
import { runCommand } from "../../state/commands.ts";
import { cards } from "../../state/sessions.ts";
import { surroundings } from "../../state/surroundings.ts";
import { t } from "../../state/translate.ts";
import { liveWorkspaces, workspaceOf } from "../../state/workspaces.ts";
import { StatusIcon, worstStatus } from "./checks/status.tsx";
import { MenuButton } from "./MenuButton.tsx";
import { isShipping, news, review, tab } from "./state.ts";
import { openReview } from "./target.ts";

const TABS: Readonly<Record<ReviewTab, English>> = { files: "Files", changes: "Changes", checks: "Checks" };
const STEPS: Readonly<Record<Step, English>> = {
  commit: "Commit",
  push: "Push",
  pull: "Open a PR",
  merge: "Merge",
  done: "Done",
};

/** Each workspace, then each other repository that a session is in. */
function checkouts(): MenuItem[] {
  const others = cards.value.flatMap((card) => {
    const checkout = surroundings.value.get(card.id)?.checkout;
    return checkout && !workspaceOf(card) ? [[checkout.root, card] as const] : [];
  });
  return [
    ...liveWorkspaces.value.map(({ id, name, project }) => ({
      label: name,
      detail: lastName(project),
      icon: GitBranch,
      run: () => void runCommand("review", { workspace: id }),
    })),
    ...[...new Map(others)].map(([root, { id, name }]) => ({
      label: lastName(root),
      detail: name,
      icon: FolderGit2,
      run: () => openReview({ session: id }),
    })),
  ];
}

function Switcher({ state }: { readonly state: ReviewState | null }) {
  const name = state
    ? (state.workspace?.name ?? lastName(state.root))
    : t(news.value ? "Choose a workspace" : "…");
  const note =
    liveWorkspaces.value.length === 0
      ? t("Workspaces are listed here. Start one from the Board.")
      : undefined;
  return (
    <MenuButton
      label={t("Switch workspace")}
      class="review-switcher"
      command="review"
      menu={() => ({ items: checkouts(), note })}
    >
      <strong class="truncate">{spelledOut(name)}</strong>
      <ChevronDown size={14} aria-hidden="true" />
    </MenuButton>
  );
}

function Tab({ name }: { readonly name: ReviewTab }) {
  const isShown = tab.value === name;
  const worst = name === "checks" ? worstStatus(review.value?.pull?.checks ?? []) : undefined;
  return (
    <button
      {...useTooltip(commandHint(t(TABS[name]), "review tab", { tab: name }))}
      type="button"
      role="tab"
      aria-selected={isShown}
      tabIndex={isShown ? 0 : -1}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => {
        hideTooltip();
        tab.value = name;
      }}
    >
      {t(TABS[name])}
      {worst && <StatusIcon status={worst} />}
    </button>
  );
}

function moveAmongTabs({ key, currentTarget }: KeyboardEvent): void {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
  const names = ReviewTab.literals;
  if (step !== undefined) {
    const index = (names.indexOf(tab.peek()) + step + names.length) % names.length;
    tab.value = names[index] as ReviewTab;
    ((currentTarget as HTMLElement).children[index] as HTMLElement).focus();
  }
}

function Actions({ state }: { readonly state: ReviewState }) {
  const open = state.threads.filter(({ isResolved }) => !isResolved);
  const isNews = open.some(({ isSent }) => !isSent);
  const send = countWords(
    open.length,
    isNews ? "Send 1 comment" : "Send 1 again",
    isNews ? "Send {count} comments" : "Send {count} again",
  );
  const step = nextStep(state);

  return (
    <>
      {open.length > 0 && (
        <Button
          label={t("Send the open comments to the agent")}
          icon={SendHorizontal}
          tone={isNews ? "primary" : "quiet"}
          command="review send"
        >
          <span class="review-wide">{send}</span>
          <span class="review-narrow" aria-hidden="true">
            {open.length}
          </span>
        </Button>
      )}
      <Button
        label={t("From commit to merge")}
        icon={GitPullRequest}
        tone="plain"
        command="review ship"
        aria-expanded={isShipping.value}
      >
        {t(step === "done" && state.pull?.state === "merged" ? "Merged" : STEPS[step])}
      </Button>
    </>
  );
}

export function Toolbar() {
  const state = review.value;
  const branch = state && [state.branch ?? t("detached HEAD"), state.base].filter(Boolean).join(" → ");
  return (
    <div class="review-bar review-toolbar">
      <Switcher state={state} />
      {state && (
        <>
          <div class="review-tabs" role="tablist" aria-label={t("Review")} onKeyDown={moveAmongTabs}>
            {ReviewTab.literals.map((name) => (
              <Tab key={name} name={name} />
            ))}
          </div>
          <span class="review-quiet review-grow truncate">{spelledOut(branch ?? "")}</span>
          <Actions state={state} />
        </>
      )}
    </div>
  );
}
