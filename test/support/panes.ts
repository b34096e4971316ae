import type { Page } from "playwright-core";

export const MOD = process.platform === "darwin" ? "Meta" : "Control+Shift";

/** The panes of the session on screen, by index. */
export function panesOn(page: Page) {
  const panes = page.locator('.session-view[data-shown="true"] [data-pane]');

  return {
    count: () => panes.count(),
    paneBox: (index: number) => panes.nth(index).boundingBox(),
    columns: (index: number) => panes.nth(index).evaluate(({ terminal }) => terminal.cols),

    /** All of its buffer, with wrapped rows joined. */
    text: (index: number): Promise<string> =>
      panes.nth(index).evaluate(({ terminal }) => {
        const buffer = terminal.buffer.active;
        const rows = Array.from({ length: buffer.length }, (_, row) => buffer.getLine(row));
        const text = rows.map((row) => (row.isWrapped ? "" : "\n") + row.translateToString(true)).join("");
        return text.replace(/ +$/gm, "").trim();
      }),
  };
}
