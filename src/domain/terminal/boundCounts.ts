interface Parameters {
  readonly params: Int32Array;
}

/** The private part of xterm.js that the browser and headless builds share. */
interface Core {
  readonly _bufferService: {
    readonly cols: number;
    readonly rows: number;
    readonly buffers: {
      readonly active: {
        readonly x: number;
        readonly y: number;
        readonly ybase: number;
        readonly lines: { get(row: number): { getString(column: number): string } };
      };
    };
  };
  registerCsiHandler(name: { final: string }, handler: (parameters: Parameters) => boolean): unknown;
}

/** As in xterm itself. */
const MOST_REPEATS = 65_535;
/** A repeat can join the cell that it copies, so without this each one could multiply the last. */
const LONGEST_REPEATED_CELL = 32;

/**
 * xterm.js loops as often as a sequence says, so `ESC [ 2147483647 S` would hold its thread for hours. Past the
 * screen's size, scrolling, inserting, deleting and tabbing further change nothing, so their counts stop there.
 */
export function boundCounts(terminal: object): void {
  const { _core: core } = terminal as { _core: Core };
  const service = core._bufferService;

  function bound(final: string, most: () => number): void {
    core.registerCsiHandler({ final }, ({ params }) => {
      const count = most();
      params[0] = Math.min(params[0] ?? 0, count);
      // xterm.js goes on to its own handler, unless there is nothing to do.
      return count === 0;
    });
  }

  function mostRepeats(): number {
    const { lines, x, y, ybase } = service.buffers.active;
    const row = lines.get(ybase + y);
    // The last character is one cell wide, or two.
    const longest = Math.max(row.getString(x - 1).length, row.getString(x - 2).length);
    return longest > LONGEST_REPEATED_CELL ? 0 : MOST_REPEATS;
  }

  for (const final of "STLM") {
    bound(final, () => service.rows);
  }
  for (const final of "IZ") {
    bound(final, () => service.cols);
  }
  bound("b", mostRepeats);
}
