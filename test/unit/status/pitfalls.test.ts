// Faults that users report in similar products, tried on each agent's real screens.
import { describe, expect, test } from "vitest";
import { agentPane, screensOf, tours } from "./simulation.ts";

describe.for(Object.entries(tours))("%s", async ([agent, tour]) => {
  const screens = await screensOf(tour);
  const atPrompt = () => agentPane(agent).show(screens.idle).wait(6000);
  const inTurn = () => atPrompt().type("\r").hook({ type: "turnStarted" }).show(screens.working).wait(2000);

  test("Esc leaves working within a second, though no hook fires", () => {
    const pane = inTurn().type("\x1b").show(screens.interrupted).wait(990);
    expect(pane.states).toEqual(["idle", "working", "idle"]);
  });

  test("Esc before the turn was ever drawn leaves working within a second", () => {
    const pane = atPrompt().type("\r").hook({ type: "turnStarted" }).wait(100).type("\x1b").wait(990);
    expect(pane.states).toEqual(["idle", "working", "idle"]);
  });

  test.skipIf(!screens.permission)(
    "a refused tool clears the question within a second, and is not done",
    () => {
      const pane = inTurn()
        .hook({ type: "asked", kind: "permission", text: "Run it?" })
        .show(screens.permission);
      expect(pane.wait(60_000).state).toBe("question");

      pane.type("\x1b").show(screens.interrupted).wait(990);
      expect(pane.state).toBe("idle");
      expect(pane.states).not.toContain("done");
    },
  );

  test.skipIf(!screens.permission)("a refusal whose notice is drawn late is never done", () => {
    const pane = inTurn().show(screens.permission).wait(2000).type("3");
    pane.show(screens.idle).wait(500).show(screens.interrupted).wait(490);
    expect(pane.state).toBe("idle");
    expect(pane.states).not.toContain("done");
  });

  test.skipIf(!screens.permission)("an approval from anywhere clears the question at once", () => {
    const pane = inTurn()
      .hook({ type: "asked", kind: "permission", text: "Run it?" })
      .show(screens.permission);
    expect(pane.wait(2000).show(screens.working).state).toBe("working");
    expect(pane.tracker.question).toBeNull();
  });

  test("an API error leaves working within a second, though no hook fires", () => {
    const pane = inTurn().show(screens.error).wait(990);
    expect(pane.states).toEqual(["idle", "working", "error"]);
    expect(pane.status.reason).toContain("The context is longer than this model allows");
  });

  test("a rate limit is an error within a second, though no hook fires", () => {
    const limited = (row: string) => row.replace("The context", "Rate limit reached").replace("400", "429");
    const pane = inTurn().show({ ...screens.error, rows: screens.error.rows.map(limited) });
    expect(pane.wait(990).states).toEqual(["idle", "working", "error"]);
    expect(pane.status.reason).toContain("Rate limit reached");
  });

  test("an error is never done, even when the end-of-turn hook fires", () => {
    const finished = { type: "turnFinished", reply: null, background: false };
    const hookFirst = inTurn().hook(finished).wait(80).show(screens.error).wait(5000);
    const screenFirst = inTurn().show(screens.error).wait(1000).hook(finished).wait(5000);
    expect(hookFirst.states).toEqual(["idle", "working", "error"]);
    expect(screenFirst.states).toEqual(["idle", "working", "error"]);
  });

  test("a request that fails between two samples of the screen is an error", () => {
    expect(atPrompt().type("\r").wait(80).show(screens.error).state).toBe("error");
  });

  test("scrolling back to an old error or interruption changes nothing", () => {
    const pane = inTurn().show(screens.done).wait(10_000);
    pane.show(screens.error).wait(2000).show(screens.interrupted).wait(2000);
    expect(pane.states).toEqual(["idle", "working", "done"]);
  });

  test("a reply that quotes an error, a spinner and a picker is just done", () => {
    const pane = inTurn().show(screens.imitation).wait(60_000);
    expect(pane.states).toEqual(["idle", "working", "done"]);
    expect(pane.prompt).toBe("ready");
  });

  test("an idle notice is not a question, and not work", () => {
    const pane = inTurn().show(screens.done).wait(60_000);
    pane.print().send({ kind: "notification", text: "Waiting for your input" }).send({ kind: "bell" });
    expect(pane.wait(5000).states).toEqual(["idle", "working", "done"]);
  });

  test("a tool that approves itself is not a question", () => {
    const pane = inTurn().hook({ type: "asked", kind: "permission", text: "Run ls?" });
    expect(pane.wait(5000).states).toEqual(["idle", "working"]);
  });

  test("one frame without the spinner, or half drawn, does not end the turn", () => {
    const blank = { ...screens.working, rows: screens.working.rows.map(() => "") };
    const pane = inTurn();
    for (const frame of [screens.done, blank, screens.idle]) {
      pane.show(frame).wait(80);
      expect(pane.prompt).toBe("busy");
      pane.show(screens.working).wait(1000);
    }
    expect(pane.states).toEqual(["idle", "working"]);
  });

  test("it stays working while a background job runs, and is done after the turn that follows", () => {
    const pane = inTurn().hook({ type: "turnFinished", reply: "Started.", background: true });
    pane.show(screens.done).wait(600_000);
    expect(pane.states).toEqual(["idle", "working"]);
    expect(pane.status.reason).toBe("Waiting for a background job");

    pane.show(screens.working).wait(1000).show(screens.done).wait(1000);
    expect(pane.state).toBe("done");
  });
});

test("a prompt that Gemini queued at start-up is not done before its turn has begun", async () => {
  const { idle, working, done } = await screensOf(tours.gemini);
  const queued = { ...idle, rows: idle.rows.with(idle.rows.indexOf(""), "  Queued (press ↑ to edit):") };
  const waiting = () => agentPane("gemini").show(idle).wait(6000).type("\r").show(queued).wait(2000);

  const pane = waiting().show(idle).wait(1500).show(working).wait(1000).show(done).wait(500);
  expect(pane.states).toEqual(["idle", "working", "done"]);
  expect(waiting().type("\x1b").show(idle).wait(990).states).toEqual(["idle", "working", "idle"]);
});
