import { type Direction, type Place, stepFrom } from "../../../domain/overview/layout.ts";
import { isInTextField } from "../../state/keyboard.ts";
import { showSession } from "../../state/sessions.ts";
import { beginReply } from "./drafts.ts";
import { chooseNextNeeding, chooseTile, chosenId, expandedId, tileCards, toggleExpanded } from "./state.ts";

const DIRECTIONS: Readonly<Record<string, Direction>> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  Home: "first",
  End: "last",
};

/** A dead key and an input method begin text too, and AltGr and Option type it. */
function beginsText(event: KeyboardEvent): boolean {
  const isCharacter = [...event.key].length === 1 && event.key !== " ";
  const isShortcut = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
  return (isCharacter || event.key === "Dead" || event.key === "Process") && !isShortcut;
}

/** No key on a tile itself answers a question: a stray one could approve something. */
export function onTileKey(event: KeyboardEvent, places: ReadonlyArray<Place>): void {
  const cards = tileCards.peek();
  const index = cards.findIndex(({ id }) => id === chosenId.peek());
  const card = cards[index];
  const { key, target } = event;
  if (card === undefined || event.defaultPrevented || isInTextField(event) || !(target instanceof Element)) {
    return;
  }
  if (target === event.currentTarget) {
    if (key in DIRECTIONS) {
      event.preventDefault();
      chooseTile(card.id);
    }
    return;
  }
  if (beginsText(event)) {
    // The field has the keyboard before this key is typed.
    beginReply(card);
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("[popover]")) {
    return;
  }

  const isOnTile = target.matches("[data-tile]");
  const direction = DIRECTIONS[key];
  if (key === "Escape") {
    if (isOnTile && expandedId.peek() === null) {
      // Nothing is left to put away, so it leaves the page.
      return;
    }
    expandedId.value = isOnTile ? null : expandedId.peek();
    chooseTile(card.id);
  } else if (!isOnTile) {
    return;
  } else if (direction !== undefined) {
    chooseTile(cards[stepFrom(places, index, direction)]?.id ?? card.id);
  } else if (key === "PageDown" || key === "PageUp") {
    chooseNextNeeding(key === "PageDown" ? 1 : -1);
  } else if (key !== " " && key !== "Enter") {
    return;
  } else if (!event.repeat) {
    // An Enter that is held after an answer or a reply must not go on into the terminal.
    key === " " ? toggleExpanded(card) : showSession(card.id);
  }
  event.preventDefault();
}
