import { describe, expect, test } from "vitest";
import { recordingNames } from "../../fixtures/recordings/load.ts";
import { agentPane, playThrough, screensOf, tours } from "./simulation.ts";

test.for(recordingNames)("%s: the prompt is ready only where the script says it is", async (name) => {
  const { moments, steps, at } = await playThrough(name);

  for (const { time, label, tracker } of moments) {
    if (label.startsWith("prompt:")) {
      expect(tracker.prompt === "ready", `${label} at ${time}s`).toBe(label === "prompt:ready");
    }
    if (label === "question") {
      expect([tracker.prompt, at(time + 0.1).prompt], `at ${time}s`).toContain("dialog");
    }
  }

  // Not for an instant before a start-up dialog, when some CLIs have already painted their input box.
  const firstIdle = moments.findIndex(({ label }) => label === "idle");
  const dialog = (firstIdle < 0 ? moments : moments.slice(0, firstIdle)).findLast(
    ({ label }) => label === "question",
  );
  const early = steps.filter(({ time }) => time < (dialog?.time ?? 0));
  expect(early.filter(({ tracker }) => tracker.prompt === "ready").map(({ time }) => time)).toEqual([]);
});

describe.for(Object.entries(tours))("%s", async ([agent, tour]) => {
  const screens = await screensOf(tour);
  const atPrompt = () => agentPane(agent).show(screens.idle).wait(6000);

  test("is starting until its input box has stayed", () => {
    const pane = agentPane(agent);
    expect(pane.wait(5000).prompt).toBe("starting");
    expect(pane.show(screens.idle).prompt).toBe("starting");
    expect(pane.wait(2000).prompt).toBe("ready");
  });

  test("is not ready between a hook that announces the prompt and a start-up dialog", () => {
    const pane = agentPane(agent).hook({ type: "sessionStarted" }).show(screens.idle);
    expect(pane.wait(300).prompt).toBe("starting");
    expect(pane.show(screens.menu).wait(5000).prompt).toMatch(/^(draft|dialog)$/);
  });

  test("a key counts as a draft before the screen shows it, and for as long as it does", () => {
    const pane = atPrompt().type("h");
    expect(pane.wait(1000).prompt).toBe("draft");
    expect(pane.show(screens.draft).wait(600_000).prompt).toBe("draft");
    expect(pane.type("\x15").show(screens.idle).wait(500).prompt).toBe("ready");
  });

  test("typed text counts as a draft though a frame has been drawn without it", () => {
    expect(atPrompt().type("/theme").wait(50).show(screens.idle).wait(1000).prompt).toBe("draft");
  });

  test("is not ready between Enter and the first sign of the turn", () => {
    expect(atPrompt().type("\r").show(screens.idle).wait(1000).prompt).toBe("busy");
  });

  test("no report or hook makes it ready over a draft or in a menu", () => {
    for (const screen of [screens.draft, screens.menu]) {
      const pane = atPrompt().type("/").show(screen).report("state=idle").hook({ type: "sessionStarted" });
      expect(pane.wait(60_000).prompt).toMatch(/^(draft|dialog)$/);
    }
  });

  test("a menu is a dialog, even one with a search field where the box was", () => {
    expect(atPrompt().type("\r").show(screens.menu).wait(3000).prompt).toBe("dialog");
  });

  test("is absent once the agent has exited", () => {
    expect(atPrompt().send({ kind: "exit", exit: { code: 0, signal: null } }).prompt).toBe("absent");
  });
});

test("an agent with no screen rules is ready only when it has said so, and nothing was typed since", () => {
  const pane = agentPane("cursor").print().wait(60_000);
  expect(pane.prompt).toBe("starting");
  expect(pane.hook({ type: "sessionStarted" }).prompt).toBe("ready");
  expect(pane.type("half").wait(60_000).prompt).toBe("draft");
  expect(pane.type("\r").hook({ type: "turnStarted" }).prompt).toBe("busy");
  expect(pane.hook({ type: "turnFinished", reply: null, background: false }).prompt).toBe("ready");
});

test("a draft too tall for Claude Code's box is still a draft", async () => {
  const { idle } = await screensOf(tours.claude);
  const rows = [
    `─── ↑ 2 more ${"─".repeat(40)}`,
    "  line 3",
    "  line 4",
    "─".repeat(53),
    "  ⏸ manual mode on",
  ];
  const tall = { ...idle, rows, spans: [], cursor: { row: 2, column: 8, visible: true } };
  expect(agentPane("claude").show(idle).wait(6000).show(tall).wait(1000).prompt).toBe("draft");
});

test("a resumed Gemini is starting until it has loaded its conversation", async () => {
  const { idle } = await screensOf(tours.gemini);
  const pane = agentPane("gemini").send({ kind: "launch", agent: "gemini", resumes: true }).show(idle);
  expect(pane.wait(10_000).prompt).toBe("starting");
  expect(pane.transcript({ type: "sessionStarted" }).wait(500).prompt).toBe("ready");
});
