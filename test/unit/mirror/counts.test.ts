import { expect, test } from "vitest";
import { createTerminal } from "../../../layers/Mirrors/createTerminal.ts";
import { readScreen } from "../../../layers/Mirrors/readScreen.ts";
import { coreOf } from "../../../layers/Mirrors/xtermInternals.ts";

function after(output: string) {
  const terminal = createTerminal({ columns: 20, rows: 3 }, 10_000);
  coreOf(terminal)._inputHandler.parse(output);
  return { ...readScreen(terminal), lines: terminal.buffer.active.length };
}

test.for([
  ["S", ["", "", ""], 1],
  ["T", ["", "", ""], 1],
  ["L", ["one", "", ""], 0],
  ["M", ["one", "", ""], 0],
  ["I", ["one", "two", "three"], 19],
  ["Z", ["one", "two", "three"], 0],
])("CSI %s with the largest count does all that it can, and ends", ([final, rows, column]) => {
  expect(after(`one\r\ntwo\r\nthree\x1b[2;2H\x1b[2147483647${final}`)).toMatchObject({
    rows,
    cursor: { column },
  });
});

test("a character is repeated as often as is asked, up to 65,535 times", () => {
  expect(after("a\x1b[b b\x1b[3b漢\x1b[2b").rows[0]).toBe("aa bbbb漢漢漢");
  expect(after("a\x1b[2147483647b").lines).toBe(Math.ceil(65_536 / 20));
});

test("a cell that holds a great deal is not repeated", () => {
  expect(after(`a${"\u0301".repeat(100)}\x1b[9b`).cursor.column).toBe(1);
});
