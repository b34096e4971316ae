import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { InputQueue } from "../../../layers/Pty/InputQueue.ts";
import { limits } from "../../../src/domain/limits.ts";

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] }));
afterEach(() => void vi.useRealTimers());

function terminalWithRoom(room: number) {
  const terminal = { room, tries: 0, taken: [] as Uint8Array[] };
  const queue = new InputQueue((bytes) => {
    const part = bytes.subarray(0, terminal.room);
    terminal.tries++;
    terminal.room -= part.length;
    terminal.taken.push(part);
    return part.length;
  });
  return { terminal, queue, taken: () => Buffer.concat(terminal.taken) };
}

it("tries a full terminal ever more rarely, and keeps the order", async () => {
  const { terminal, queue, taken } = terminalWithRoom(3);
  queue.push(Buffer.from("first "));
  queue.push(Buffer.from("second"));
  await vi.advanceTimersByTimeAsync(10_000);
  expect(terminal.tries).toBeLessThan(300);

  terminal.room = 100;
  await vi.advanceTimersByTimeAsync(100);
  expect(taken().toString()).toBe("first second");
});

it("refuses what would pass the limit, and takes input again once the program reads", async () => {
  const { terminal, queue, taken } = terminalWithRoom(0);
  expect(queue.push(Buffer.alloc(limits.unreadInputBytes, "a"))).toBe(true);
  expect(queue.push(Buffer.from("b"))).toBe(false);
  terminal.room = Number.POSITIVE_INFINITY;
  await vi.advanceTimersByTimeAsync(100);
  queue.push(Buffer.from("c"));
  expect(taken().toString("latin1", limits.unreadInputBytes - 1)).toBe("ac");
});

it("never writes after it is cleared", async () => {
  const { terminal, queue } = terminalWithRoom(0);
  queue.push(Buffer.from("secret"));
  queue.clear();
  await vi.advanceTimersByTimeAsync(1000);
  expect(terminal.tries).toBe(1);
});
