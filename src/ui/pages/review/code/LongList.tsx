import type { ComponentChildren, HTMLAttributes } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Landmark } from "../../../../domain/review/view/findAgain.ts";
import type { Viewport } from "./Viewport.ts";

interface LongListProps<Row extends Landmark> {
  readonly viewport: Viewport<Row>;
  readonly rows: ReadonlyArray<Row>;
  readonly label: string;
  readonly class: string;
  /** A tree says which of its items the keyboard is on. */
  readonly role?: "region" | "tree";
  readonly cursorId?: string;
  /** Keys that the list itself gets. Whatever it does not prevent may move the cursor. */
  readonly onKey?: (event: KeyboardEvent) => void;
  draw(row: Row, index: number, isCursor: boolean): ComponentChildren;
}

function moveCursor<Row extends Landmark>(viewport: Viewport<Row>, event: KeyboardEvent): void {
  const page = Math.max(1, viewport.rowsInPage - 3);
  const all = viewport.rows.length;
  const steps = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: page,
    PageUp: -page,
    End: all,
    Home: -all,
  };
  const step = steps[event.key as keyof typeof steps];
  if (step !== undefined) {
    event.preventDefault();
    // After scrolling with the wheel, the keys carry on from what is in view.
    const from = viewport.isInView(viewport.cursor) ? viewport.cursor : viewport.first.peek() + 2;
    viewport.goTo(from + step);
  }
}

/** Draws only the rows in view, and the one that is being typed in. */
export function LongList<Row extends Landmark>(props: LongListProps<Row>) {
  const { viewport, rows, label, role = "region", cursorId, onKey, draw } = props;
  const element = useRef<HTMLDivElement>(null);
  const run = useRef<HTMLDivElement>(null);
  const focusedKey = useRef<string | undefined>(undefined);
  void viewport.version.value;
  viewport.take(rows);

  useLayoutEffect(() => {
    viewport.attach(element.current);
    const observer = new ResizeObserver(() => viewport.settle());
    observer.observe(element.current as HTMLElement);
    observer.observe(run.current as HTMLElement);
    return () => {
      observer.disconnect();
      viewport.attach(null);
    };
  }, [viewport]);
  useLayoutEffect(() => viewport.settle());

  const [from, to] = viewport.drawn;
  const inView = Array.from({ length: to - from }, (_, index) => from + index);
  const focused = focusedKey.current ? rows.findIndex(({ key }) => key === focusedKey.current) : -1;
  const indexes = [...new Set(focused < 0 ? inView : [...inView, focused])].sort((a, b) => a - b);
  const top = viewport.ruler.top(from);

  const behaviour: HTMLAttributes<HTMLDivElement> = {
    role,
    tabIndex: 0,
    "aria-label": label,
    "aria-activedescendant": inView.includes(viewport.cursor) ? cursorId : undefined,
    onScroll: () => viewport.onScroll(),
    onFocusIn({ target }) {
      const row = (target as HTMLElement).closest<HTMLElement>("[data-row]");
      focusedKey.current = row ? viewport.rows[Number(row.dataset.row)]?.key : undefined;
    },
    onKeyDown(event) {
      if (event.target === event.currentTarget && !(event.ctrlKey || event.metaKey || event.altKey)) {
        onKey?.(event);
        if (!event.defaultPrevented) {
          moveCursor(viewport, event);
        }
      }
    },
  };

  return (
    <div ref={element} class={`long-list ${props.class}`} {...behaviour}>
      <div>
        <div ref={run} class="long-list-run" style={{ top: `${top}px` }}>
          {indexes.map((index) => {
            const row = rows[index] as Row;
            const isAway = index < from || index >= to;
            return (
              <div
                key={row.key}
                data-row={index}
                data-cursor={index === viewport.cursor || undefined}
                style={isAway ? { position: "absolute", top: `${viewport.ruler.top(index) - top}px` } : {}}
              >
                {draw(row, index, index === viewport.cursor)}
              </div>
            );
          })}
        </div>
      </div>
    </div>
  );
}
