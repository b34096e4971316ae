import {
  Circle,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleX,
  EyeOff,
  type LucideIcon,
} from "lucide-preact";
import { columnTitles } from "../../../domain/board/columns.ts";
import type { WorkspaceStatus } from "../../../domain/workspace/workspace.ts";
import { Button } from "../../kit/Button.tsx";
import { Prose } from "../../kit/Prose.tsx";
import { numberWords, t } from "../../state/translate.ts";
import { filter } from "./choices.ts";
import { dropColumn } from "./drag.ts";
import { backlog, chosen, columns, dismissedCount, folding } from "./state.ts";
import { Tiles } from "./Tiles.tsx";

export const columnIcons: Readonly<Record<WorkspaceStatus, LucideIcon>> = {
  backlog: CircleDashed,
  "in-progress": Circle,
  "in-review": CircleDot,
  done: CircleCheck,
  canceled: CircleX,
};

function emptyBacklogText(): string {
  const { isRefreshing = true, sources = [] } = backlog.value ?? {};
  if (filter.value.dismissed) {
    return t("Nothing is dismissed.");
  }
  if (isRefreshing) {
    return t("Asking the trackers…");
  }
  return sources.length === 0
    ? t("Connect Linear, or run `gh auth login` for the GitHub issues of your projects.")
    : t("No issue is waiting.");
}

function emptyText(status: WorkspaceStatus): string {
  if (filter.value.search?.trim()) {
    return t("No match.");
  }
  const texts = {
    backlog: emptyBacklogText(),
    "in-progress": t("Move an issue here to create its workspace."),
    "in-review": t("Work that waits for your review."),
    done: t("A merged PR moves its workspace here."),
    canceled: t("Work that you have given up."),
  };
  return texts[status];
}

function DismissedToggle() {
  const { dismissed = false, project, search } = filter.value;
  const count = dismissedCount.value;
  if (count === 0 && !dismissed) {
    return null;
  }
  return (
    <Button
      label={dismissed ? t("Back to the Backlog") : t("Show dismissed issues")}
      icon={EyeOff}
      class="board-dismissed"
      command="board filter"
      input={{
        ...(project && { project }),
        ...(search && { search }),
        ...(!dismissed && { dismissed: true }),
      }}
      aria-pressed={dismissed}
    >
      <span class="visually-hidden">{t("Dismissed:")}</span>
      {count}
    </Button>
  );
}

function Contents({ status }: { readonly status: WorkspaceStatus }) {
  const tiles = columns.value[status];
  if (tiles.length === 0) {
    return (
      <p class="board-nothing">
        <Prose text={emptyText(status)} />
      </p>
    );
  }
  return <Tiles tiles={tiles} chosen={chosen.value?.status === status ? chosen.value : undefined} />;
}

export function Column({
  status,
  isNarrow,
}: {
  readonly status: WorkspaceStatus;
  readonly isNarrow: boolean;
}) {
  const Icon = columnIcons[status];
  const title = t(status === "backlog" && filter.value.dismissed ? "Dismissed" : columnTitles[status]);
  const tiles = columns.value[status];
  const isMatch = Boolean(filter.value.search?.trim()) && tiles.length > 0;
  const isSpare = isNarrow && (status === "done" || status === "canceled") && chosen.value?.status !== status;
  const isFolded = !isMatch && (folding.value[status] ?? isSpare);

  return (
    <section
      class="board-column"
      aria-label={title}
      data-column={status}
      data-folded={isFolded}
      data-drop={dropColumn.value === status}
    >
      <div class="board-column-head">
        <h3>
          <button
            type="button"
            aria-expanded={!isFolded}
            onClick={() => {
              folding.value = { ...folding.peek(), [status]: !isFolded };
            }}
          >
            <Icon size={14} strokeWidth={2} aria-hidden="true" />
            <span class="truncate">{title}</span>
            <span class="board-count">{numberWords(tiles.length)}</span>
          </button>
        </h3>
        {status === "backlog" && !isFolded && <DismissedToggle />}
      </div>
      {!isFolded && <Contents status={status} />}
    </section>
  );
}
