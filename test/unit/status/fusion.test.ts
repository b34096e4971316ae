import { describe, expect, test } from "vitest";
import { agentPane, screensOf, tours } from "./simulation.ts";

const screens = await screensOf(tours.claude);
const atPrompt = () => agentPane("claude").show(screens.idle).wait(6000);
const inTurn = () => atPrompt().type("\r").show(screens.working).wait(2000);
const finished = (reply: string) => ({ type: "turnFinished", reply, background: false }) as const;

describe("the order of trust", () => {
  test("each stronger signal takes over from the one before", () => {
    const pane = inTurn();
    expect(pane.status.source).toBe("screen");
    expect(pane.title("◐ Fix the build").status.source).toBe("title");
    expect(pane.transcript({ type: "turnStarted" }).status.source).toBe("transcript");
    expect(pane.hook({ type: "toolFinished" }).status.source).toBe("hook");
    expect(pane.report("state=working").status.source).toBe("program");
  });

  test("a weaker signal that agrees lends its reason, and the time in the state runs on", () => {
    const pane = inTurn().report("state=working");
    const { since } = pane.status;
    pane.wait(500).hook({ type: "toolStarted", summary: "Writing out.txt" });
    expect(pane.status).toEqual({ state: "working", reason: "Writing out.txt", source: "program", since });
  });

  test("a report outranks a hook that disagrees", () => {
    const pane = inTurn().report("state=working").hook(finished("Early.")).show(screens.done).wait(10_000);
    expect(pane.status).toMatchObject({ state: "working", source: "program" });
  });

  test("a lagging transcript does not reopen a turn that a hook has ended", () => {
    const pane = inTurn().hook(finished("## All **green**\nMore.")).show(screens.done).wait(1000);
    pane.transcript({ type: "toolFinished" }).wait(1000);
    expect(pane.states).toEqual(["idle", "working", "done"]);
    expect(pane.status).toMatchObject({ reason: "All green", source: "hook" });
  });

  test("the transcript tells what hooks are silent on", () => {
    const started = () => agentPane("cursor").hook({ type: "turnStarted" });
    expect(started().transcript({ type: "interrupted" }).state).toBe("idle");
    expect(started().transcript({ type: "failed", message: "429" }).state).toBe("error");
    expect(started().transcript(finished("Only thinking so far.")).state).toBe("working");
  });

  test("the end of a turn that has failed or been interrupted does not make it done", () => {
    const started = () => agentPane("cursor").hook({ type: "turnStarted" });
    expect(started().hook({ type: "failed", message: "500" }).hook(finished("")).state).toBe("error");
    expect(started().hook({ type: "interrupted" }).hook(finished("")).state).toBe("idle");
  });

  test("a session announced in the middle of a turn does not end it", () => {
    expect(inTurn().hook({ type: "turnStarted" }).hook({ type: "sessionStarted" }).state).toBe("working");
  });
});

describe("a stale signal yields", () => {
  test("a report of work, to an interruption on the screen", () => {
    const pane = inTurn().report("state=working").wait(1000).show(screens.interrupted).wait(990);
    expect(pane.status).toMatchObject({ state: "idle", source: "screen" });
  });

  test("a report of work, to a permission dialog", () => {
    const pane = inTurn().report("state=working").show(screens.permission);
    expect(pane.status).toMatchObject({ state: "question", source: "screen" });
  });

  test("a report of a question, once its dialog has gone", () => {
    const pane = inTurn().report("state=blocked:kind=permission").show(screens.permission).wait(1000);
    expect(pane.show(screens.working).wait(990).state).toBe("working");
  });

  test("a report of rest, to a spinner that lasts", () => {
    const pane = atPrompt().report("state=idle").show(screens.working);
    expect(pane.wait(100).state).toBe("idle");
    expect(pane.wait(890).state).toBe("working");
  });

  test("a hook's done, to a turn that no hook announced", () => {
    const pane = inTurn().hook(finished("First.")).show(screens.done).wait(5000);
    expect(pane.show(screens.working).state).toBe("working");
  });

  test("a hook's turn that never shows", () => {
    const pane = atPrompt().hook({ type: "turnStarted" });
    expect(pane.wait(2000).state).toBe("working");
    expect(pane.wait(1500).state).toBe("idle");
  });

  test("with no screen rules, to Esc and to an answer", () => {
    expect(agentPane("cursor").hook({ type: "turnStarted" }).type("\x1b").state).toBe("idle");

    const asking = agentPane("cursor").hook({ type: "asked", kind: "permission", text: "Run it?" });
    expect(asking.wait(60_000).state).toBe("question");
    expect(asking.type("y").state).not.toBe("question");
  });
});

describe("OSC 7501", () => {
  test("a child record never overwrites the root, unless it waits for the user", () => {
    const pane = agentPane("cursor").report("state=working").report("state=done:id=job");
    expect(pane.state).toBe("working");
    expect(pane.report("state=blocked:id=job/step", "Continue?").status.reason).toBe("Continue?");
    expect(pane.report("state=clear:id=job").state).toBe("working");
  });

  test("a turn too quick to be sampled does not take the reply before it as its reason", () => {
    const pane = atPrompt().show(screens.imitation).report("state=working").report("state=done");
    expect(pane.status.reason).toBe("Finished");
    expect(pane.show(screens.done).status.reason).toBe("The build passed.");
  });

  test("a rejected key is an error, since there is nothing to answer", () => {
    const pane = inTurn().show(screens.error).report("state=blocked:kind=auth", "Invalid API key");
    expect(pane.status).toMatchObject({ state: "error", reason: "Invalid API key" });
  });

  test("a report with an unknown state is ignored, and one with a bad message keeps its state", () => {
    const pane = agentPane("cursor").report("state=working:msg=%%%:future=1").report("state=dancing");
    expect(pane.status).toMatchObject({ state: "working", reason: "Working" });
  });
});

describe("dialogs that no rule knows", () => {
  test("one that the user opened is a menu", () => {
    expect(atPrompt().type("/model\r").wait(200).show(screens.menu).wait(60_000).state).toBe("idle");
  });

  test("one that comes up by itself is a question, whatever was last reported", () => {
    const pane = atPrompt().report("state=idle").wait(1000).show(screens.menu);
    expect(pane.state).toBe("question");
    expect(pane.type("\x1b[B").show(screens.menu).state).toBe("question");
  });

  test("an agent whose prompt is never recognised is working while it prints", () => {
    const unfamiliar = { ...screens.idle, rows: screens.idle.rows.map(() => "a new look") };
    const pane = agentPane("claude").show(screens.menu).type("\r").show(unfamiliar).wait(40_000);
    expect(pane.show(unfamiliar).status).toMatchObject({ state: "working", source: "output" });
    expect(pane.wait(2000).state).toBe("idle");
    expect(pane.prompt).toBe("starting");
  });
});

describe("done until seen", () => {
  const done = () => inTurn().show(screens.done).wait(1000);

  test("it stays done for as long as nobody looks", () => {
    const pane = done().wait(86_400_000);
    expect(pane.tracker).toMatchObject({ status: { state: "done" }, unread: true, wakeAt: null });
  });

  test("passing through the session is not seeing it", () => {
    expect(done().watch(true).wait(500).watch(false).wait(10_000).state).toBe("done");
  });

  test("once seen it is idle, keeps its reason, and does not come back", () => {
    const pane = done().watch(true).wait(1500).watch(false).show(screens.done).wait(10_000);
    expect(pane.states).toEqual(["idle", "working", "done", "idle"]);
    expect(pane.status.reason).toBe("The build passed.");
    expect(pane.tracker.unread).toBe(false);
  });

  test("the next turn is done again", () => {
    const pane = done().watch(true).wait(1500).watch(false);
    expect(pane.show(screens.working).wait(1000).show(screens.done).wait(5000).state).toBe("done");
  });

  test("looking at a question or an error does not clear it", () => {
    expect(inTurn().show(screens.permission).watch(true).wait(60_000).state).toBe("question");
    expect(inTurn().show(screens.error).watch(true).wait(60_000).state).toBe("error");
  });
});

test("a long turn does not push earlier states out of the recent changes", () => {
  const pane = inTurn();
  for (let file = 0; file < 100; file++) {
    pane.hook({ type: "toolStarted", summary: `Reading ${file}.txt` });
  }
  const reasons = pane.tracker.changes.map((change) => change.reason);
  expect(reasons).toEqual(["Starting", "Ready", "Working", "Reading 99.txt"]);
});

test("a spinner that stalls after the end-of-turn hook does not make the card flicker", () => {
  const pane = inTurn().hook(finished("Built."));
  expect(pane.wait(2000).status.state).toBe("working");
  expect(pane.show(screens.working).wait(100).show(screens.done).wait(500).status.state).toBe("done");
});
