import { effect } from "@preact/signals";
import { UnicodeGraphemesAddon } from "@xterm/addon-unicode-graphemes";
import { Terminal } from "@xterm/xterm";
import type { HistoryPage } from "../../../../domain/history/page.ts";
import { WholeCharacters } from "../../../../domain/terminal/WholeCharacters.ts";
import type { Pane } from "../../../state/panes.ts";
import { links } from "../features/links.ts";
import { renderer } from "../features/renderer.ts";
import type { PaneFeature } from "../openPane.ts";
import { fixedOptions, liveOptions } from "../terminalOptions.ts";
import { readSelection, restoreSelection } from "./carrySelection.ts";
import { NumberedRows, type Place } from "./NumberedRows.ts";
import { holdPicture, setTopRow } from "./xtermInternals.ts";

/** Room for the largest page in a narrow pane. Only the rows in use take memory. */
const PAGE_ROWS = 200_000;

/** A reset, no cursor, and no drawing until the page is whole and in its place. */
const BEGIN_PAGE = "\x1bc\x1b[?25l\x1b[?2026h";

/** What makes it look and act like the pane's own terminal. */
const SHARED_FEATURES: ReadonlyArray<PaneFeature> = [renderer, links];

/** A second terminal, exactly over a pane's own, that holds one page of its history and takes no input. */
export class HistoryView {
  readonly terminal: Terminal;
  readonly rows: NumberedRows;
  /** Undefined while one is being parsed, which can take several turns. */
  page: HistoryPage | undefined;
  topWhileFilling: Place | undefined;
  /** A new page would end a selection that is being dragged. */
  isPressed = false;
  private readonly element = document.createElement("div");
  private readonly disposers: ReadonlyArray<() => void>;

  constructor(pane: Pane) {
    const live = pane.terminal;
    const own = {
      cols: live.cols,
      rows: live.rows,
      scrollback: PAGE_ROWS,
      convertEol: true,
      reflowCursorLine: true,
    };
    const terminal = new Terminal({ ...fixedOptions(), ...liveOptions.peek(), ...own, disableStdin: true });
    this.terminal = terminal;
    this.rows = new NumberedRows(terminal);
    this.element.className = "history-view";
    live.element?.after(this.element);
    terminal.loadAddon(new UnicodeGraphemesAddon());
    terminal.open(this.element);

    // The keyboard stays with the program, so that typing needs no second thought.
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    terminal.textarea?.setAttribute("tabindex", "-1");
    terminal.textarea?.addEventListener("focus", () => live.focus());
    this.element.addEventListener("pointerdown", () => this.setPressed(true), options);
    window.addEventListener("pointerup", () => this.setPressed(false), options);

    this.disposers = [
      () => listening.abort(),
      effect(() => {
        terminal.options = liveOptions.value;
      }),
      ...SHARED_FEATURES.map((feature) => feature({ ...pane, terminal, element: this.element })),
    ];
  }

  /** Replaces the page. What was in view and what was selected stay so, if the new page has them. */
  fill(page: HistoryPage): Promise<void> {
    const { terminal, rows } = this;
    const text = BEGIN_PAGE + page.text;
    const pieces = new WholeCharacters().pieces(new TextEncoder().encode(text));

    return new Promise((resolve) => {
      let top: Place;
      let selection: ReturnType<typeof readSelection>;
      terminal.write("", () => {
        top = rows.placeAt(rows.topRow);
        selection = readSelection(rows);
        this.page = undefined;
        this.topWhileFilling = top;
      });
      for (const piece of pieces) {
        terminal.write(piece);
      }
      terminal.write("", () => {
        this.page = page;
        this.topWhileFilling = undefined;
        rows.restart(page.firstLine);
        setTopRow(terminal, rows.rowAt(top) ?? 0);
        restoreSelection(rows, selection);
        holdPicture(terminal, false);
        resolve();
      });
    });
  }

  dispose(): void {
    for (const dispose of this.disposers.toReversed()) {
      dispose();
    }
    this.terminal.dispose();
    this.element.remove();
  }

  private setPressed(isPressed: boolean): void {
    this.isPressed = isPressed;
  }
}
