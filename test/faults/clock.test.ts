import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { promptAgent } from "../support/promptAgent.ts";
import { scratchEmber } from "../support/scratchEmber.ts";
import { expectClear, hostOf, refusalOf, soon } from "./support/host.ts";
import { startProbedHost } from "./support/probe.ts";
import { windowAccess } from "./support/window.ts";

const HOUR = 3_600_000;
const JUMPS = {
  "an hour back": -HOUR,
  "an hour on": HOUR,
  "a year back": -8760 * HOUR,
  "a year on": 8760 * HOUR,
};

test("cards, briefs and timeouts keep working when the clock jumps either way", async () => {
  const ember = scratchEmber();
  onTestFinished(ember.dispose);
  const host = hostOf(ember);
  const { call } = host;
  // With no reports and no hooks, its state is read off the screen, which takes the most timing.
  const agent = promptAgent(ember.bin, { reports: false, hooks: false });
  const probe = await startProbedHost(ember, host);
  const shell = await host.shell();
  const { id: session } = await call("new", { command: [join(ember.bin, "claude")] });
  const stateOf = async (id: string) => (await call("list")).find((card) => card.id === id).state;

  for (const [name, jump] of Object.entries(JUMPS)) {
    const held = call("send", { session, brief: "hold", wait: true, timeout: 60 });
    await soon(() => stateOf(session)).toBe("working");
    const waiting = refusalOf(call("wait", { session: shell, text: "never", timeout: 1 }));
    await probe.shiftClock(jump);

    agent.release();
    expect((await held).status, name).toBe("finished");
    expect((await call("send", { session, brief: "Hello", wait: true, timeout: 60 })).status).toBe(
      "finished",
    );
    expect(await stateOf(session), name).toBe("done");
    expectClear(await waiting, /1 s/, /\. [A-Z]/);

    await host.expectEcho(shell);
    await soon(() => stateOf(shell)).toBe("idle");
    const window = await (await windowAccess(host)).control();
    await window.run("todo add", { text: [name] });
    window.socket.close();
  }

  expect((await call("todo list")).map(({ text }) => text).sort()).toEqual(Object.keys(JUMPS).sort());
  expect(await host.pid()).toBe(probe.pid);
  expect(host.log()).toBe("");
});
