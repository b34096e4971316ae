import { batch, signal } from "@preact/signals";
import type { Match, Matches } from "../../../../domain/history/search.ts";
import { callHost, describeFailure } from "../../../state/commands.ts";
import type { Pane } from "../../../state/panes.ts";
import { perPane } from "../history/perPane.ts";
import type { Scroller } from "../history/Scroller.ts";
import { scrollerOf } from "../history/scrollPane.ts";
import { showText } from "./showText.ts";

interface FindQuery {
  readonly text: string;
  readonly case: boolean;
  readonly regex: boolean;
}

type Spot = Pick<Match, "line" | "start">;

const FIRST: Spot = { line: 0, start: 0 };
const LAST: Spot = { line: Number.MAX_SAFE_INTEGER, start: 0 };

function compare(left: Spot, right: Spot): number {
  return left.line - right.line || left.start - right.start;
}

/**
 * Finds text in one pane. Only the host runs the pattern, so that none can stall the window. It gives
 * the count and the matches near one spot, and is asked again when those run out.
 */
class Finder {
  readonly isOpen = signal(false);
  readonly query = signal<FindQuery>({ text: "", case: false, regex: false });
  readonly found = signal<Matches | null>(null);
  /** One of `found`'s matches. */
  readonly current = signal<Match | null>(null);
  readonly problem = signal<string | null>(null);
  readonly isBusy = signal(false);
  /** Grows each time the field is to take the keyboard. */
  readonly summons = signal(0);
  private readonly pane: Pane;
  private readonly scroller: Scroller;
  private tasks: Promise<void> = Promise.resolve();

  constructor(pane: Pane) {
    this.pane = pane;
    this.scroller = scrollerOf(pane);
  }

  /** With `line`, it goes to the first match there. */
  open(change: Partial<FindQuery>, line?: number): void {
    const isSame = this.isOpen.peek() && Object.keys(change).length === 0;
    this.isOpen.value = true;
    this.summons.value++;
    if (!isSame) {
      this.ask(change, line);
    }
  }

  close(): void {
    batch(() => {
      this.isOpen.value = false;
      // A new object, so that an answer on its way is dropped.
      this.query.value = { ...this.query.peek() };
      this.take(null, null);
    });
  }

  /** Changes the query, and goes to the nearest match above, since the newest output is the likeliest. */
  ask(change: Partial<FindQuery>, line?: number): void {
    this.query.value = { ...this.query.peek(), ...change };
    this.enqueue(async () => {
      const near = line === undefined ? (this.current.peek() ?? this.endOfView()) : { line, start: 0 };
      const { matches } = await this.fetch(near);
      const onLine = matches.find((match) => match.line === line);
      await this.choose(onLine ?? matches.findLast((match) => compare(match, near) <= 0) ?? matches[0]);
    });
  }

  /** Past either end, it goes round to the other. */
  step(direction: 1 | -1): void {
    this.enqueue(async () => {
      const from =
        this.current.peek() ??
        (direction > 0 ? { ...FIRST, line: this.scroller.top.line } : this.endOfView());
      const beyond = ({ matches }: Matches, spot: Spot) =>
        direction > 0
          ? matches.find((match) => compare(match, spot) > 0)
          : matches.findLast((match) => compare(match, spot) < 0);
      const known = this.current.peek() && this.found.peek();
      const next = (known && beyond(known, from)) ?? beyond(await this.fetch(from), from);
      await this.choose(
        next ?? (await this.fetch(direction > 0 ? FIRST : LAST)).matches.at(direction > 0 ? 0 : -1),
      );
    });
  }

  /** Counts again after new output, or fetches the matches of a view that has scrolled away. */
  refresh(): Promise<void> {
    return this.enqueue(async () => {
      const current = this.current.peek();
      await this.fetch(
        current !== null && this.coversView() ? current : { ...FIRST, line: this.scroller.top.line },
      );
    });
  }

  /** Whether every match in view is among those at hand. */
  coversView(): boolean {
    const { matches = [], earlier = 0, total = 0 } = this.found.peek() ?? {};
    const hasTop = earlier === 0 || (matches[0]?.line ?? 0) < this.scroller.top.line;
    return (
      hasTop && (earlier + matches.length === total || (matches.at(-1)?.line ?? 0) > this.endOfView().line)
    );
  }

  private endOfView(): Spot {
    const { shown } = this.scroller;
    return {
      line: shown.placeAt(shown.topRow + shown.terminal.rows - 1).line,
      start: Number.MAX_SAFE_INTEGER,
    };
  }

  /** One at a time, and only while the query is still the one that it was meant for. */
  private enqueue(task: () => Promise<void>): Promise<void> {
    const query = this.query.peek();
    const isWanted = () => this.isOpen.peek() && this.query.peek() === query;

    this.tasks = this.tasks.then(async () => {
      if (!isWanted()) {
        return;
      }
      if (query.text === "") {
        this.take(null, null);
        return;
      }
      this.isBusy.value = true;
      await task().catch((failure) => isWanted() && this.take(null, describeFailure(failure)));
      this.isBusy.value = false;
    });
    return this.tasks;
  }

  private async fetch({ line, start }: Spot): Promise<Matches> {
    const query = this.query.peek();
    const found = await callHost("history matches", { pane: this.pane.id, ...query, line, start });
    if (query !== this.query.peek()) {
      throw new Error("The query has changed.");
    }
    this.take(found, null);
    return found;
  }

  private take(found: Matches | null, problem: string | null): void {
    const current = this.current.peek();
    batch(() => {
      this.found.value = found;
      this.problem.value = problem;
      this.current.value = (current && found?.matches.find((match) => compare(match, current) === 0)) ?? null;
    });
  }

  private async choose(match: Match | undefined): Promise<void> {
    this.current.value = match ?? null;
    if (match !== undefined) {
      await showText(this.pane, match);
    }
  }
}

export const finderOf = perPane((pane) => new Finder(pane));
