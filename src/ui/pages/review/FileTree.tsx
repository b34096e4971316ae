import { ChevronDown, ChevronRight, MessageSquare, Search } from "lucide-preact";
import { useId, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { ChangedFile } from "../../../domain/review/diff.ts";
import { spelledOut } from "../../../domain/review/view/pieces.ts";
import {
  filterPaths,
  folderOf,
  foldersAbove,
  type TreeRow,
  treeRows,
} from "../../../domain/review/view/tree.ts";
import { t } from "../../state/translate.ts";
import { LongList } from "./code/LongList.tsx";
import { Viewport } from "./code/Viewport.ts";
import { StatusMark } from "./fileLabels.tsx";
import { review } from "./state.ts";

const ROW_HEIGHT = 28;

interface FileTreeProps {
  readonly label: string;
  readonly paths: ReadonlyArray<string>;
  /** They are marked, and their folders start open. */
  readonly changed: ReadonlyArray<ChangedFile>;
  readonly current: string | undefined;
  /** Said below the tree. */
  readonly note?: string | undefined;
  onChoose(path: string): void;
}

export function FileTree({ label, paths, changed, current, note, onChoose }: FileTreeProps) {
  const cursorId = useId();
  const [viewport] = useState(() => new Viewport<TreeRow>(() => ROW_HEIGHT));
  const [filter, setFilter] = useState("");
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());

  const statuses = useMemo(() => new Map(changed.map(({ path, status }) => [path, status])), [changed]);
  const changedFolders = useMemo(() => foldersAbove(statuses.keys()), [statuses]);
  const folder = useMemo(() => folderOf(filterPaths(paths, filter)), [paths, filter]);
  const outsider = current === undefined || statuses.has(current) ? "" : current;
  const rows = useMemo(() => {
    const startsOpen = (path: string) =>
      filter.trim() !== "" || changedFolders.has(path) || outsider.startsWith(path);
    return treeRows(folder, (path) => toggled.get(path) ?? startsOpen(path));
  }, [folder, toggled, changedFolders, outsider]);
  const commented = new Set(
    review.value?.threads.filter(({ isResolved }) => !isResolved).map(({ path }) => path),
  );

  useLayoutEffect(() => {
    const index = rows.findIndex(({ path }) => path === current);
    if (index >= 0) {
      viewport.goTo(index);
    }
  }, [current]);

  function choose({ path, isFolder, isOpen }: TreeRow): void {
    if (isFolder) {
      setToggled(new Map(toggled).set(path, !isOpen));
    } else {
      // The folder stays open when the next file that is chosen is in another.
      setToggled(new Map([...toggled, ...[...foldersAbove([path])].map((above) => [above, true] as const)]));
      onChoose(path);
    }
  }

  function onKey(event: KeyboardEvent): void {
    const { cursor } = viewport;
    const row = rows[cursor];
    const turns = row?.isFolder && event.key === (row.isOpen ? "ArrowLeft" : "ArrowRight");
    if (row && (turns || event.key === "Enter" || event.key === " ")) {
      choose(row);
    } else if (row && event.key === "ArrowLeft") {
      const parent = rows.findLastIndex(({ depth }, index) => index < cursor && depth < row.depth);
      viewport.goTo(parent < 0 ? cursor : parent);
    } else if (row?.isFolder && event.key === "ArrowRight") {
      viewport.goTo(cursor + 1);
    } else {
      return;
    }
    event.preventDefault();
  }

  function onFilterKey(event: KeyboardEvent): void {
    const first = rows.findIndex(({ isFolder }) => !isFolder);
    if (event.key === "Enter" && !event.isComposing && rows[first]) {
      event.preventDefault();
      choose(rows[first]);
    } else if (event.key === "ArrowDown") {
      event.preventDefault();
      viewport.goTo(first);
      viewport.element?.focus();
    }
  }

  function draw(row: TreeRow, index: number, isCursor: boolean) {
    const status = statuses.get(row.path);
    const Chevron = row.isOpen ? ChevronDown : ChevronRight;
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree keeps the keyboard
      <div
        id={isCursor ? cursorId : undefined}
        class="review-tree-row"
        role="treeitem"
        aria-level={row.depth + 1}
        aria-expanded={row.isFolder ? row.isOpen : undefined}
        aria-selected={row.path === current}
        title={spelledOut(row.path)}
        style={{ "--depth": row.depth }}
        onClick={() => {
          viewport.point(index);
          choose(row);
        }}
      >
        {row.isFolder && <Chevron size={14} aria-hidden="true" />}
        <span class="truncate">{spelledOut(row.name)}</span>
        {commented.has(row.path) && (
          <MessageSquare size={12} role="img" aria-label={t("has open comments")} />
        )}
        {status && <StatusMark status={status} />}
        {changedFolders.has(row.path) && !row.isOpen && (
          <span class="review-dot" role="img" aria-label={t("has changes")} />
        )}
      </div>
    );
  }

  return (
    <div class="review-tree">
      <label class="field search-field">
        <Search size={14} aria-hidden="true" />
        <input
          type="search"
          aria-label={t("Filter files")}
          placeholder={t("Filter files")}
          spellcheck={false}
          value={filter}
          onInput={({ currentTarget }) => {
            setFilter(currentTarget.value);
            setToggled(new Map());
          }}
          onKeyDown={onFilterKey}
        />
      </label>
      {rows.length > 0 ? (
        <LongList
          {...{ viewport, rows, label, cursorId, onKey, draw }}
          role="tree"
          class="review-tree-rows"
        />
      ) : (
        <p class="review-tree-note">
          {t(paths.length > 0 ? "No file's path has those words." : "No files.")}
        </p>
      )}
      {note && <p class="review-tree-note">{note}</p>}
    </div>
  );
}
