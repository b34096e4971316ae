import "./TodoPage.css";
import { Archive as ArchiveIcon, Inbox, SlidersHorizontal, TriangleAlert } from "lucide-preact";
import { useContext, useLayoutEffect, useMemo } from "preact/hooks";
import { ageWords } from "../../frame/sidebar/CardState.tsx";
import { Banner } from "../../kit/Banner.tsx";
import { Button } from "../../kit/Button.tsx";
import { EarlyField } from "../../kit/EarlyField.tsx";
import { EmptyState } from "../../kit/EmptyState.tsx";
import { CoveredSession } from "../../state/covers.ts";
import { closePage } from "../../state/pages.ts";
import { isTodoLoaded, openTodos, todoCheck, todoItems, todoOutline, todoProblem } from "../../state/todo.ts";
import { t, tReceived } from "../../state/translate.ts";
import { Archive } from "./Archive.tsx";
import { CheckSummary } from "./CheckSummary.tsx";
import { List } from "./List.tsx";
import { Outliner } from "./Outliner.ts";
import { keyName } from "./rowKeyboard.ts";
import { useTodoWords } from "./useTodoWords.ts";

const SHORTCUTS = [
  ["Enter", "add"],
  ["Ctrl+Enter", "tick"],
  ["Alt+↑↓", "move"],
  ["Tab", "nest"],
  ["Ctrl+Z", "undo"],
] as const;

function Head() {
  const open = openTodos.value.length;
  const checkedAt = Math.max(0, ...Object.values(todoCheck.value.lastChecked));
  const facts = [
    open > 0 && t("{count} open", { count: open }),
    checkedAt > 0 && t("checked {age}", { age: ageWords(checkedAt) }),
  ];
  const isChecking = todoCheck.value.report?.state === "running";
  return (
    <div class="todo-head">
      <h2>{t("Todo")}</h2>
      <span class="todo-count truncate">{facts.filter(Boolean).join(" · ")}</span>
      <div class="todo-actions">
        <Button
          label={t("Clear done")}
          icon={ArchiveIcon}
          command="todo clear done"
          disabled={todoItems.value.length === open}
        >
          {t("Clear done")}
        </Button>
        <Button label={t("Check todos")} icon={Inbox} tone="plain" command="todo check" disabled={isChecking}>
          {t("Check todos")}
        </Button>
        <Button
          label={t("Choose what to check")}
          icon={SlidersHorizontal}
          command="settings"
          input={{ tab: "todo" }}
        />
      </div>
    </div>
  );
}

function Body({ outliner }: { readonly outliner: Outliner }) {
  const problem = todoProblem.value;
  if (!isTodoLoaded.value) {
    return problem ? (
      <EmptyState pose="error" title={t("The list cannot be read")} text={problem.message} />
    ) : (
      <>
        <EarlyField />
        <EmptyState pose="idle" title={t("Loading…")} text="" />
      </>
    );
  }

  const advice = t("Type an item above, or `todo add …` in any shell. Your agents can add to it too.");
  return (
    <>
      <List outliner={outliner} />
      {todoOutline.value.items.length === 0 && (
        <EmptyState pose="done" title={t("Nothing to do")} text={advice} />
      )}
      <Archive />
    </>
  );
}

function Problem() {
  const problem = todoProblem.value;
  if (problem === null || !isTodoLoaded.value) {
    return null;
  }
  return (
    <Banner icon={TriangleAlert} tone="error">
      <strong>
        {problem.hasUnsaved ? t("Not saved yet. Your changes are kept, and tried again.") : t("Out of date.")}
      </strong>{" "}
      {tReceived(problem.message)}
    </Banner>
  );
}

export function TodoPage() {
  const outliner = useMemo(() => new Outliner(), []);
  const isCover = useContext(CoveredSession) !== null;
  useLayoutEffect(() => () => outliner.close(), []);
  useTodoWords(outliner);

  function onKeyDown(event: KeyboardEvent): void {
    const actions: Readonly<Record<string, (() => void) | undefined>> = {
      "Ctrl+Z": () => outliner.undo(),
      "Ctrl+Y": () => outliner.redo(),
      "Ctrl+Shift+Z": () => outliner.redo(),
      Escape: isCover ? undefined : closePage,
    };
    const action = event.isComposing ? undefined : actions[keyName(event)];
    if (action) {
      event.preventDefault();
      action();
    }
  }

  return (
    <section class="todo" aria-label={t("Todo list")} tabIndex={-1} onKeyDown={onKeyDown}>
      <div class="todo-top">
        <Head />
        <Problem />
        <CheckSummary />
      </div>
      <div class="todo-body">
        <Body outliner={outliner} />
      </div>
      {!isCover && (
        <p class="todo-hints">
          {SHORTCUTS.map(([keys, meaning]) => (
            <span key={keys}>
              <kbd>{keys}</kbd> {t(meaning)}
            </span>
          ))}
        </p>
      )}
    </section>
  );
}
