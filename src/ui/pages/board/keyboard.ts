import { columnOrder } from "../../../domain/board/columns.ts";
import { clamp } from "../../../domain/number/clamp.ts";
import { isUsable, moveTile, openInTracker, review, showMenu, toggleDismissed } from "./actions.ts";
import { chosen, chosenId, columns, type Place } from "./state.ts";

const PAGE_TILES = 10;

export const SHORTCUTS = [
  ["Shift+← →", "move"],
  ["Enter", "open"],
  ["R", "review"],
  ["X", "dismiss"],
  [".", "more"],
  ["/", "search"],
] as const;

function chooseRow({ status }: Pick<Place, "status">, index: number): void {
  const tiles = columns.peek()[status];
  chosenId.value = tiles[clamp(index, 0, tiles.length - 1)]?.id ?? chosenId.peek();
}

function chooseColumn(place: Place, step: 1 | -1): void {
  const order = step === 1 ? columnOrder : columnOrder.toReversed();
  const status = order.slice(order.indexOf(place.status) + 1).find((next) => columns.peek()[next].length > 0);
  if (status !== undefined) {
    chooseRow({ status }, place.index);
  }
}

function moveToColumn({ tile }: Place, position: number): void {
  const status = columnOrder[position];
  if (status !== undefined) {
    void moveTile(tile, status);
  }
}

/** What a key does on the chosen tile, if anything. Enter and Space are its button's own. */
export function tileAction(event: KeyboardEvent): (() => unknown) | undefined {
  const place = chosen.peek();
  if (place === undefined || event.ctrlKey || event.metaKey || event.altKey) {
    return undefined;
  }
  const { tile, index } = place;
  const position = columnOrder.indexOf(place.status);
  // Held down, a move would run on into Done, and a dismissal would empty the Backlog.
  const once = (action: () => unknown) => () => event.repeat || action();
  const across = (step: 1 | -1) =>
    event.shiftKey ? once(() => moveToColumn(place, position + step)) : () => chooseColumn(place, step);
  const dismiss = once(() => tile.kind === "issue" && toggleDismissed(tile.issue));

  if (/^[1-5]$/.test(event.key)) {
    return once(() => moveToColumn(place, Number(event.key) - 1));
  }
  const actions: Readonly<Record<string, () => unknown>> = {
    arrowup: () => chooseRow(place, index - 1),
    arrowdown: () => chooseRow(place, index + 1),
    pageup: () => chooseRow(place, index - PAGE_TILES),
    pagedown: () => chooseRow(place, index + PAGE_TILES),
    home: () => chooseRow(place, 0),
    end: () => chooseRow(place, Number.POSITIVE_INFINITY),
    arrowleft: across(-1),
    arrowright: across(1),
    r: () => tile.kind === "workspace" && isUsable(tile.workspace) && review(tile.workspace),
    o: once(() => openInTracker(tile)),
    x: dismiss,
    delete: dismiss,
    ".": () => showMenu(tile, event.target as Element),
  };
  return actions[event.key.toLowerCase()];
}
