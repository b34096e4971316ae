/** The list is one stop for Tab. Up and down go from row to row and to the filter, left and right along a row. */

const CONTROLS = ".shortcut-keys button";

function entranceOf(row: Element | undefined): Element | null | undefined {
  return row?.querySelector(".shortcut-key, .shortcut-add");
}

function targetOf(list: Element, from: Element, key: string): Element | null | undefined {
  const filter = list.querySelector(".shortcut-search input");
  const rows = [...list.querySelectorAll(".shortcut")];
  if (from === filter) {
    return key === "ArrowDown" ? entranceOf(rows[0]) : undefined;
  }

  const index = from.matches(CONTROLS) ? rows.findIndex((row) => row.contains(from)) : -1;
  const controls = [...(rows[index]?.querySelectorAll(CONTROLS) ?? [])];
  const targets: Readonly<Record<string, Element | null | undefined>> = {
    ArrowDown: entranceOf(rows[index + 1]),
    ArrowUp: entranceOf(rows[index - 1]) ?? filter,
    ArrowRight: controls[controls.indexOf(from) + 1],
    ArrowLeft: controls[controls.indexOf(from) - 1],
    Home: entranceOf(rows[0]),
    End: entranceOf(rows.at(-1)),
  };
  return index < 0 ? undefined : targets[key];
}

export function moveInList(event: KeyboardEvent): void {
  const target = targetOf(event.currentTarget as Element, event.target as Element, event.key);
  if (target instanceof HTMLElement && !event.isComposing) {
    event.preventDefault();
    target.focus();
  }
}
