import { oneLine } from "../../src/domain/text/oneLine.ts";

/** One figure for each contender that was measured. */
export type Figures = ReadonlyMap<string, number>;

/** The nearest-rank percentile. */
export function percentile(values: ReadonlyArray<number>, percent: number): number {
  const sorted = values.toSorted((left, right) => left - right);
  return sorted[Math.max(0, Math.ceil((percent / 100) * sorted.length) - 1)] ?? Number.NaN;
}

export function median(values: ReadonlyArray<number>): number {
  return percentile(values, 50);
}

export function summarise<Value>(
  results: ReadonlyMap<string, Value[]>,
  pick: (values: Value[]) => number,
): Figures {
  return new Map([...results].map(([name, values]) => [name, pick(values)]));
}

/** Empty if that contender was not measured. */
export function relativeTo(peer: string, figures: Figures): Figures {
  const unit = figures.get(peer);
  return new Map(unit === undefined ? [] : [...figures].map(([name, figure]) => [name, figure / unit]));
}

function rounded(value: number): string {
  return Number.isInteger(value) || value >= 1000 ? value.toFixed(0) : value.toPrecision(3);
}

/** Markdown, with its columns lined up so that it reads in a terminal too. */
function markdownTable(heading: string[], rows: string[][]): string {
  const widths = heading.map((title, column) =>
    Math.max(3, title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const line = (cells: string[]) =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`;
  return [heading, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}

export class Report {
  readonly #rows: Array<[string, Figures]> = [];
  readonly #verdicts: Array<[verdict: string, target: string, figure: string]> = [];
  /** A wrong result or a broken scenario. A missed target is not one: that depends on the machine. */
  hasFault = false;

  row(label: string, figures: Figures): void {
    this.#rows.push([label, figures]);
  }

  /** With `isMet` undefined, the target could not be measured. */
  target(target: string, isMet: boolean | undefined, figure: string): void {
    const verdict = isMet ? "met" : "MISSED";
    this.#verdicts.push([isMet === undefined ? "skipped" : verdict, target, figure]);
  }

  ratioTarget(label: string, figures: Figures, peer: string, limit: number): void {
    const target = `${label}: at most ${limit}× ${peer}`;
    const [ours, theirs] = [figures.get("ember"), figures.get(peer)];
    if (ours === undefined || theirs === undefined) {
      this.target(target, undefined, `${ours === undefined ? "ember" : peer} was not measured`);
    } else {
      this.target(target, ours / theirs <= limit, `${rounded(ours / theirs)}×`);
    }
  }

  limitTarget(target: string, figures: Figures, isMet: (ours: number) => boolean, unit: string): void {
    const ours = figures.get("ember");
    if (ours === undefined) {
      this.target(target, undefined, "ember was not measured");
    } else {
      this.target(target, isMet(ours), `${rounded(ours)} ${unit}`);
    }
  }

  fault(what: string, detail: string): void {
    this.hasFault = true;
    this.#verdicts.push(["FAILED", what, oneLine(detail, 300)]);
  }

  format(contenders: ReadonlyArray<string>): string {
    const cell = (value: number | undefined) => (value === undefined ? "-" : rounded(value));
    const rows = this.#rows.map(([label, figures]) => [
      label,
      ...contenders.map((name) => cell(figures.get(name))),
    ]);
    const verdicts = this.#verdicts.map(([verdict, target, figure]) => [target, figure, verdict]);
    return [
      markdownTable(["Measure", ...contenders], rows),
      ...(verdicts.length > 0 ? [markdownTable(["Target", "Figure", "Verdict"], verdicts)] : []),
    ].join("\n\n");
  }
}
