import fc from "fast-check";
import { expect, it } from "vitest";
import { createTerminal } from "../../../layers/Mirrors/createTerminal.ts";
import { MirroredTerminal } from "../../../layers/Mirrors/MirroredTerminal.ts";
import { coreOf } from "../../../layers/Mirrors/xtermInternals.ts";
import { withoutColors } from "../../../src/domain/history/format.ts";
import { emberNight } from "../../../src/domain/theme/houseThemes.ts";
import { NumberedRows } from "../../../src/ui/surfaces/terminal/history/NumberedRows.ts";

const sizes = fc.record({ columns: fc.integer({ min: 8, max: 40 }), rows: fc.integer({ min: 3, max: 12 }) });

const steps = fc.oneof(
  { weight: 6, arbitrary: fc.record({ lines: fc.integer({ min: 1, max: 400 }), width: fc.nat(60) }) },
  { weight: 3, arbitrary: fc.record({ size: sizes }) },
  { weight: 2, arbitrary: fc.constant({ snapshot: "scrollback" }) },
  {
    weight: 3,
    arbitrary: fc.record({
      text: fc.constantFrom(
        "\x1b[H\x1b[2J\x1b[3J",
        "\x1b[H\x1b[2J",
        "\x1b[3J",
        "\x1bc",
        "\x1b[?1049hfull screen\r\n\x1b[3J\x1b[?1049l",
        "\x1b7\x1b[1;2r\x1b[2H\r\ninserted\r\n\x1b[r\x1b8",
        "漢字".repeat(30),
      ),
    }),
  },
);

it("numbers a window's rows as the host does, through trimming, reflow, clearing and snapshots", () => {
  const check = (size, script) => {
    const mirror = new MirroredTerminal({ size, theme: emberNight });
    // With more scrollback than the mirror, as in the window, but little enough to be trimmed.
    const viewer = createTerminal(size, 1100);
    const rows = new NumberedRows(viewer);
    const parse = (data) => coreOf(viewer)._inputHandler.parse(data);
    let count = 0;

    for (const step of script) {
      if (step.size) {
        mirror.resize(step.size);
        viewer.resize(step.size.columns, step.size.rows);
      } else if (step.snapshot) {
        const { bytes, firstLine, startsInsideLine } = mirror.snapshot(step.snapshot);
        parse(bytes);
        rows.restart(firstLine, startsInsideLine);
        expect(rows.hasStartOf(firstLine)).toBe(!mirror.terminal.buffer.normal.getLine(0).isWrapped);
      } else {
        const line = () => `${count++}:${"x".repeat(step.width)}\r\n`;
        const text = step.text ? `${step.text}\r\n` : Array.from({ length: step.lines }, line).join("");
        mirror.write(Buffer.from(text));
        parse(text);
      }
    }

    const marked = "last\x1b]133;A\x07";
    const [mark] = mirror.write(Buffer.from(marked)).signals;
    parse(marked);
    rows.restart(rows.firstLine, rows.startsInsideLine);
    const buffer = viewer.buffer.active;
    expect(rows.placeAt(buffer.baseY + buffer.cursorY).line).toBe(mark.line);

    const { recent } = mirror.historySource();
    const starts = withoutColors(recent.text)
      .split("\n")
      .map((text) => text.slice(0, 4).trimEnd());
    const first = Math.max(recent.firstLine, rows.firstLine) + 1;
    const shared = starts
      .slice(first - recent.firstLine, mark.line - recent.firstLine)
      .map((text) => /^\d*/.exec(text)[0]);
    const seen = shared.map(
      (_, index) => /^\d*/.exec(buffer.getLine(rows.rowOf(first + index)).translateToString(true, 0, 4))[0],
    );
    expect(seen).toEqual(shared);
  };

  fc.assert(fc.property(sizes, fc.array(steps, { minLength: 6, maxLength: 14 }), check), {
    seed: 4,
    numRuns: 40,
  });
});
