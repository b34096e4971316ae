import type { Side } from "../../../../domain/review/diff.ts";
import type { Line, LineRow } from "../../../../domain/review/view/rows.ts";
import { DiffLine } from "../../../kit/code/DiffLine.tsx";
import { t } from "../../../state/translate.ts";
import { isSplit, reading } from "./diff.ts";
import { beginComment } from "./moves.ts";

function indexUnder({ clientX, clientY }: PointerEvent): number | undefined {
  const row = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>(".review-diff [data-row]");
  return row?.querySelector(".review-line") ? Number(row.dataset.row) : undefined;
}

/** A press on a line's number comments on it. A drag, or Shift, takes in several. */
function chooseLines(event: PointerEvent, index: number, side: Side): void {
  const { viewport, mark } = reading.peek();
  if (event.button !== 0) {
    return;
  }
  event.preventDefault();
  mark.value = viewport.rows[event.shiftKey ? viewport.cursor : index]?.key ?? null;
  viewport.point(index);

  const dragging = new AbortController();
  const options = { signal: dragging.signal };
  const finish = () => {
    dragging.abort();
    beginComment(viewport.cursor, side);
  };
  window.addEventListener(
    "pointermove",
    (move) => viewport.point(indexUnder(move) ?? viewport.cursor),
    options,
  );
  window.addEventListener("pointerup", finish, options);
  window.addEventListener("pointercancel", () => dragging.abort(), options);
}

interface HalfProps {
  readonly line: Line;
  readonly side: Side;
  readonly numbers: ReadonlyArray<number | undefined>;
  readonly index: number;
}

function Half({ line, side, numbers, index }: HalfProps) {
  function point(): void {
    const { viewport, side: chosen, mark } = reading.peek();
    chosen.value = side;
    mark.value = null;
    viewport.point(index);
  }

  return (
    <DiffLine
      class="review-line"
      line={line}
      side={side}
      numbers={numbers}
      onPointerDown={(event) => event.defaultPrevented || point()}
      gutter={{
        class: "code-gutter review-gutter",
        title: t("Comment on this line"),
        onPointerDown: (event) => chooseLines(event, index, side),
      }}
    />
  );
}

export function LineView({
  row,
  index,
  isChosen,
}: {
  readonly row: LineRow;
  readonly index: number;
  readonly isChosen: boolean;
}) {
  const sides: ReadonlyArray<Side> = isSplit.value ? ["old", "new"] : [row.new ? "new" : "old"];
  return (
    <div class="review-pair" data-chosen={isChosen || undefined}>
      {sides.map((side) => {
        const line = row[side];
        const numbers = isSplit.value ? [line?.number] : [row.old?.number, row.new?.number];
        return line ? (
          <Half key={side} {...{ line, side, numbers, index }} />
        ) : (
          <div key={side} class="code-line review-line" data-kind="absent" />
        );
      })}
    </div>
  );
}
