import { useMemo } from "preact/hooks";
import type { DiffRow } from "../../../../domain/review/view/rows.ts";
import { Button } from "../../../kit/Button.tsx";
import { Prose } from "../../../kit/Prose.tsx";
import { t } from "../../../state/translate.ts";
import { LongList } from "../code/LongList.tsx";
import { Failure } from "../Unanswered.tsx";
import { retryFailedBodies } from "./bodies.ts";
import { HEADER_HEIGHT, isSplit, reading, rows } from "./diff.ts";
import { Binary, FileHeader, Gap, noLinesWords, Pending } from "./FileRows.tsx";
import { LineView } from "./LineView.tsx";
import { onDiffKey } from "./moves.ts";
import { DraftView, ThreadView } from "./ThreadView.tsx";

const SPOKEN_CHARACTERS = 300;

function drawRow(row: DiffRow, index: number, isChosen: boolean) {
  switch (row.kind) {
    case "line":
      return <LineView row={row} index={index} isChosen={isChosen} />;
    case "file":
      return <FileHeader row={row} />;
    case "gap":
      return <Gap row={row} />;
    case "thread":
      return <ThreadView row={row} />;
    case "draft":
      return <DraftView row={row} />;
    case "pending":
      return <Pending file={row.file} />;
    case "binary":
      return <Binary file={row.file} />;
    case "no-lines":
      return <p class="review-note">{noLinesWords(row.file)}</p>;
    case "left-out":
      return (
        <p class="review-note">
          <Prose text={row.message} />
        </p>
      );
    case "failed":
      return (
        <Failure text={row.message}>
          <Button label={t("Try again")} tone="plain" onClick={retryFailedBodies} />
        </Failure>
      );
    case "elsewhere":
      return (
        <div class="review-file review-elsewhere">{t("Comments on files that are not in this diff")}</div>
      );
  }
}

/** The heading of the file at the top, once its own has begun to scroll away. The next one pushes it out. */
function PinnedHeader() {
  const { viewport } = reading.value;
  const all = rows.value;
  const path = all[viewport.first.value]?.path;
  const [start, end] = useMemo(() => {
    const isOwn = (row: DiffRow) => row.path === path;
    return [all.findIndex(isOwn), all.findLastIndex(isOwn) + 1];
  }, [all, path]);
  const header = all[start];
  const offset = viewport.scrolled.value;
  if (header?.kind !== "file" || viewport.ruler.top(start) >= offset) {
    return null;
  }

  const pushed = Math.min(0, viewport.ruler.top(end) - offset - HEADER_HEIGHT);
  return (
    <div class="review-pinned">
      <div style={{ marginTop: `${pushed}px` }}>
        <FileHeader row={header} />
      </div>
    </div>
  );
}

function spoken(row: DiffRow | undefined): string {
  const line = row?.kind === "line" ? (row.new ?? row.old) : null;
  if (line) {
    return `${t(line.kind)} ${line.number}: ${line.code.text.slice(0, SPOKEN_CHARACTERS)}`;
  }
  return row?.kind === "thread"
    ? (row.thread.comments[0]?.text.slice(0, SPOKEN_CHARACTERS) ?? "")
    : (row?.path ?? "");
}

/** The cursor is not the browser's focus, so a screen reader is told where it is. */
function CursorWords() {
  const { viewport } = reading.value;
  void viewport.version.value;
  return (
    <p class="visually-hidden" aria-live="polite">
      {spoken(viewport.rows[viewport.cursor])}
    </p>
  );
}

export function DiffView() {
  const { viewport, mark, side } = reading.value;
  const marked = mark.value === null ? -1 : rows.value.findIndex(({ key }) => key === mark.value);
  const isChosen = (index: number) =>
    marked >= 0 && index >= Math.min(marked, viewport.cursor) && index <= Math.max(marked, viewport.cursor);

  return (
    <div class="review-diff" data-layout={isSplit.value ? "split" : "unified"} data-side={side.value}>
      <LongList
        viewport={viewport}
        rows={rows.value}
        label={t("Diff")}
        class="review-lines"
        onKey={onDiffKey}
        draw={(row, index) => drawRow(row, index, isChosen(index))}
      />
      <PinnedHeader />
      <CursorWords />
    </div>
  );
}
