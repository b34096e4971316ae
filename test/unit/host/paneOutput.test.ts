import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { OutputPump } from "../../../layers/Panes/OutputPump.ts";
import { ScreenSampler } from "../../../layers/Panes/ScreenSampler.ts";
import { ViewerChannel } from "../../../layers/Panes/ViewerChannel.ts";
import { SCREEN_SAMPLE_MILLISECONDS } from "../../../src/domain/status/signals.ts";

beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] }));
afterEach(() => void vi.useRealTimers());

const ONE_READ = "x".repeat(4096);

describe("output on its way to the mirror", () => {
  function startPump() {
    const batches = [];
    const mirror = {
      async write(chunks) {
        batches.push(Buffer.concat(chunks).toString());
        return { signals: [], blocks: [], replies: "", milliseconds: 0.01 };
      },
    };
    const holds = [];
    const pump = new OutputPump(mirror, { onParsed() {}, onHold: (isHeld) => holds.push(isHeld) });
    async function print(text) {
      pump.push(Buffer.from(text));
      pump.send();
      await vi.advanceTimersByTimeAsync(0);
    }
    return { pump, batches, holds, print };
  }

  it("travels together in a flood, and the last of it is not left behind", async () => {
    const { batches, print } = startPump();
    for (let read = 0; read < 5; read++) {
      await print(ONE_READ);
    }
    expect(batches).toEqual([ONE_READ]);

    await vi.advanceTimersByTimeAsync(3);
    expect(batches).toEqual([ONE_READ, ONE_READ.repeat(4)]);
  });

  it("goes at once when it is short, since it may be a query", async () => {
    const { batches, print } = startPump();
    await print(ONE_READ);
    await print("\x1b[6n");
    expect(batches).toEqual([ONE_READ, "\x1b[6n"]);
  });

  it("waits a moment when it is the echo of a key, unless the mirror is asked something", async () => {
    const { pump, batches, print } = startPump();
    pump.noteKey();
    await print("a");
    expect(batches).toEqual([]);
    await vi.advanceTimersByTimeAsync(3);
    expect(batches).toEqual(["a"]);

    pump.noteKey();
    await print("b");
    await pump.flush();
    expect(batches).toEqual(["a", "b"]);
  });

  it("gives way to a key in another pane, but only in a flood", async () => {
    const { pump, holds, print } = startPump();
    await print("a line\r\n");
    pump.noteKeyElsewhere();
    expect(holds).toEqual([]);

    await vi.advanceTimersByTimeAsync(10);
    await print(ONE_READ);
    pump.noteKeyElsewhere();
    expect(holds).toEqual([true]);
    await vi.advanceTimersByTimeAsync(3);
    expect(holds).toEqual([true, false]);
  });

  it("gives way a fifth of the time at most, however fast the keys come", async () => {
    const { pump, holds, print } = startPump();
    let heldFor = 0;
    for (let millisecond = 0; millisecond < 150; millisecond++) {
      await print(ONE_READ);
      pump.noteKeyElsewhere();
      heldFor += Number(holds.at(-1));
      await vi.advanceTimersByTimeAsync(1);
    }
    expect(heldFor).toBe(30);
  });
});

it("a flood's screen is sampled less often, and once more when it ends", () => {
  const sample = vi.fn();
  const sampler = new ScreenSampler(sample);
  function printFor(samples, bytes) {
    sample.mockClear();
    for (let turn = 0; turn < samples; turn++) {
      sampler.noteChange(bytes);
      vi.advanceTimersByTime(SCREEN_SAMPLE_MILLISECONDS);
    }
    return sample.mock.calls.length;
  }

  expect(printFor(12, 1000)).toBe(12);
  expect(printFor(13, 1_000_000)).toBe(2);
  vi.runAllTimers();
  expect(sample).toHaveBeenCalledTimes(3);
  expect(vi.getTimerCount()).toBe(0);
});

async function viewerThatDrawsIn(milliseconds) {
  vi.advanceTimersByTime(1000);
  const snapshot = { bytes: Buffer.from("screen"), size: { columns: 80, rows: 24 } };
  const source = { snapshot: async () => snapshot, isBacklogged: () => true };
  let drawn = 0;
  const channel = new ViewerChannel(1, source, (frame) => {
    drawn += frame.complete ? 0 : 1;
    setTimeout(() => channel.acknowledge(frame.bytes.length), milliseconds);
  });
  channel.start();
  await vi.advanceTimersByTimeAsync(milliseconds);
  return { channel, drawn: () => drawn };
}

function flood(channel) {
  channel.take({ kind: "output", bytes: Buffer.alloc(300_000) });
}

it.each([
  { drawing: 5, glimpses: 12 },
  { drawing: 200, glimpses: 4 },
])("a window that draws a glimpse in $drawing ms gets $glimpses in 3 s", async ({ drawing, glimpses }) => {
  const { channel, drawn } = await viewerThatDrawsIn(drawing);
  flood(channel);
  await vi.advanceTimersByTimeAsync(3000);
  expect(drawn()).toBe(glimpses);
});

it.each([
  { key: "before", glimpses: 1 },
  { key: "during", glimpses: 6 },
])("a key $key a flood brings $glimpses glimpses in its first 130 ms", async ({ key, glimpses }) => {
  const { channel, drawn } = await viewerThatDrawsIn(1);
  const steps = [() => channel.noteInput(), () => flood(channel)];
  for (const step of key === "before" ? steps : steps.toReversed()) {
    step();
  }
  await vi.advanceTimersByTimeAsync(130);
  expect(drawn()).toBe(glimpses);
});

it("while someone types in another pane, glimpses are few and each follows a key", async () => {
  const { channel, drawn } = await viewerThatDrawsIn(1);
  flood(channel);
  for (let key = 0; key < 30; key++) {
    channel.noteKeyElsewhere();
    await vi.advanceTimersByTimeAsync(5);
    const afterEcho = drawn();
    await vi.advanceTimersByTimeAsync(95);
    expect(drawn()).toBe(afterEcho);
  }
  expect(drawn()).toBe(4);

  await vi.advanceTimersByTimeAsync(1000);
  expect(drawn()).toBe(7);
});
