import { expect, test, vi } from "vitest";
import { recordChats } from "./fuzz/recordChats.ts";
import { faultsIn } from "./fuzz/supervise.ts";

// A parser that hangs is ended by its own watchdog, which counts time on the processor.
vi.setConfig({ testTimeout: 20 * 60_000 });

// Each group has a process of its own, so they run side by side.
test.concurrent.each(["terminal", "agents", "documents", "tools"])(
  "no input breaks a parser of %s",
  async (group) => {
    expect(await faultsIn(`./targets/${group}.ts`)).toEqual([]);
  },
);

test.concurrent("the fuzz finds a fault of each kind, and none in a sound parser", async () => {
  const environment = { EMBER_FAULT_SEED: "1", EMBER_FUZZ_ONLY: "" };
  expect(await faultsIn("./targets/broken.ts", { environment, hangSeconds: 4 })).toEqual([
    expect.stringMatching(/^throwing: threw URIError/),
    expect.stringMatching(/^quadratic: (took|hung)/),
    expect.stringMatching(/^hanging: hung/),
    expect.stringMatching(/^hoarding: ran out of memory/),
    expect.stringMatching(/^unreached: makes nothing/),
  ]);
});

test("no line from a CLI breaks a chat", async () => {
  const environment = { EMBER_FUZZ_CHATS: await recordChats() };
  expect(await faultsIn("./targets/chats.ts", { environment })).toEqual([]);
});
