import { expect } from "vitest";
import { describeBytes, limits } from "../../../src/domain/limits.ts";

/** A refusal is one line, and gives the limit's figure. */
export function expectNamed(name: string, said: string | string[]) {
  const figure = name.endsWith("Bytes") ? describeBytes(limits[name]) : limits[name];
  for (const message of [said].flat()) {
    const line = message.trim().replace(/(?<=\d),(?=\d{3})/g, "");
    expect(line).toMatch(new RegExp(`(?<![\\d/-])${figure}(?![\\d/-])`));
    expect(line).not.toMatch(/\n|hit a bug|x{300}/);
  }
}

/** What is kept may fall a little short, since it ends with a whole line or record. */
export function expectKept(name: string, kept: number) {
  expect(kept).toBeLessThanOrEqual(limits[name]);
  expect(kept).toBeGreaterThanOrEqual(0.8 * limits[name]);
}
