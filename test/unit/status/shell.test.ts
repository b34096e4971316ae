import { describe, expect, test } from "vitest";
import { agents } from "../../../src/agents/list.ts";
import { isBareShell, recogniseCommand } from "../../../src/domain/status/recognise.ts";
import { SimulatedPane, screensOf, shellPane, tours } from "./simulation.ts";

const screens = await screensOf(tours.claude);
const prompt = { ...screens.idle, rows: ["$"], spans: [], alternate: false, bracketedPaste: false };

describe("a plain shell", () => {
  test.each([
    ["-zsh", true],
    ["/bin/bash --noprofile --rcfile /etc/other", true],
    ["bash -o vi", true],
    ["fish -C greet", true],
    ["cmd.exe /d /k setup.bat", true],
    ["pwsh -NoExit -Command Import-Module Tools", true],
    ["pwsh -WorkingDirectory C:\\src", true],
    ["bash -c make", false],
    ["bash --rcfile /etc/other build.sh", false],
    ["sh /opt/build", false],
    ["cmd /c build.bat", false],
    ["make", false],
  ])("whether `%s` sits at a prompt is %s", (line, expected) => {
    expect(isBareShell(line.split(" "))).toBe(expected);
  });

  test("its first prompt, the echo of typing and a redraw are neither work nor unread", () => {
    const pane = shellPane().type("l").print(1).wait(2000).send({ kind: "resize" }).print().wait(2000);
    expect(pane.states).toEqual(["idle"]);
    expect(pane.tracker).toMatchObject({ unread: false, prompt: "absent", wakeAt: null });
  });

  test("is working while it prints", () => {
    const pane = shellPane().print();
    expect(pane.wait(900).state).toBe("working");
    expect(pane.wait(400).state).toBe("idle");
  });

  test("is working while a silent command runs", () => {
    const pane = shellPane().type("sleep 99\r").job("/usr/bin/sleep", "99").wait(99_000);
    expect(pane.status).toMatchObject({ state: "working", reason: "Running sleep 99" });
    expect(pane.job().print().state).toBe("idle");
  });

  test("a shell inside it is not a command", () => {
    expect(shellPane().type("zsh\r").job("zsh", "-l").wait(5000).state).toBe("idle");
  });

  test("OSC 133 marks tell of a command where no job can be seen", () => {
    const pane = new SimulatedPane({ kind: "shell", program: "pwsh" }).mark("prompt").mark("output");
    expect(pane.wait(60_000).state).toBe("working");
    expect(pane.print().mark("finished").mark("prompt").state).toBe("idle");
  });

  test("a remote shell's marks say that ssh is at a prompt", () => {
    const pane = shellPane().job("ssh", "build-box").mark("prompt");
    expect(pane.state).toBe("idle");
    expect(pane.mark("output").state).toBe("working");
  });

  test("output in the background is unread until it is looked at", () => {
    const pane = shellPane().print();
    expect(pane.wait(60_000).tracker.unread).toBe(true);
    expect(pane.watch(true).print().tracker.unread).toBe(false);
  });

  test("its exit is final, with the code or the signal", () => {
    const ended = (code: number, signal: number | null) =>
      shellPane().send({ kind: "exit", exit: { code, signal } });
    expect(ended(3, null).print().status).toMatchObject({ state: "exited", reason: "Exited with code 3" });
    expect(ended(0, 9).status.reason).toBe("Ended by SIGKILL");
  });

  test.each([
    ["done", 0, null, "Two left."],
    ["error", 1, null, "Two left."],
    ["idle", 1, null, "Two left. Exited with code 1"],
    ["idle", 0, null, "Exited with code 0"],
    ["done", 3, null, "Exited with code 3"],
    ["working", 0, null, "Exited with code 0"],
    ["error", 0, 9, "Ended by SIGKILL"],
  ])("a program that reports %s and ends with %s, %s reads %s", (state, code, signal, reason) => {
    const pane = new SimulatedPane({ kind: "program", program: "deploy" });
    pane.report(`state=${state}`, "Two left.").send({ kind: "exit", exit: { code, signal } });
    expect(pane.status).toMatchObject({ state: "exited", reason });
  });
});

describe("a bell", () => {
  const rung = () => shellPane().send({ kind: "bell" });

  test("asks for attention for 30 seconds", () => {
    const pane = rung();
    expect(pane.wait(29_999).status).toMatchObject({ state: "question", source: "bell" });
    expect(pane.wait(1).state).toBe("idle");
  });

  test("is answered by a key or a look", () => {
    expect(rung().type("x").state).toBe("idle");
    expect(rung().watch(true).state).toBe("idle");
  });

  test("from a failed completion asks nothing", () => {
    expect(shellPane().type("\t").send({ kind: "bell" }).state).toBe("idle");
  });

  test("has the text of its own notification, and not of an earlier one", () => {
    const pane = shellPane().send({ kind: "notification", text: "Build finished" }).send({ kind: "bell" });
    expect(pane.status.reason).toBe("Build finished");
    expect(pane.wait(60_000).send({ kind: "bell" }).status.reason).toBe("Rang the bell");
  });
});

describe("any program's OSC 7501", () => {
  const deploying = () => shellPane().type("./deploy\r").job("./deploy");

  test("a question ends with the program", () => {
    const pane = deploying().report("state=blocked:kind=permission", "Apply 3 changes?");
    expect(pane.tracker.question).toMatchObject({ kind: "permission", text: "Apply 3 changes?" });
    expect(pane.job().state).toBe("idle");
  });

  test.for(["done", "error"])("%s outlives the program, until the next command", (state) => {
    const pane = deploying().report(`state=${state}`, "3 hosts").mark("prompt").job().wait(60_000);
    expect(pane.status).toMatchObject({ state, reason: "3 hosts" });
    expect(pane.type("ls\r").wait(2000).state).toBe("idle");
  });
});

describe("an agent typed into a shell", () => {
  test("takes the card, and gives it back when it exits", () => {
    const pane = shellPane().type("claude\r").job("claude").show(screens.working).report("state=working");
    expect(pane.tracker.agent?.id).toBe("claude");

    pane.job().show(prompt).wait(2000);
    expect(pane.tracker).toMatchObject({ agent: null, prompt: "absent", status: { state: "idle" } });
  });

  test("is known by its looks where no job can be seen, and so is its exit", () => {
    const pane = new SimulatedPane({ kind: "shell", program: "cmd" }).show(screens.idle).wait(3000);
    expect(pane.tracker).toMatchObject({ agent: { id: "claude" }, prompt: "ready" });
    expect(pane.show(prompt).prompt).not.toBe("ready");
    expect(pane.wait(2000).tracker.agent).toBeNull();
  });

  test("one that only reports, and draws nothing familiar, stays until its job ends", () => {
    const pane = shellPane().job("./wrapper").report("state=working:app=pi").show(prompt).wait(60_000);
    expect(pane.tracker).toMatchObject({ agent: { id: "pi" }, status: { state: "working" } });
    expect(pane.job().tracker).toMatchObject({ agent: null, status: { state: "idle" } });
  });

  test("a report in an agent's name, printed at the shell's prompt, is no agent", () => {
    const pane = shellPane().report("state=done:app=pi").wait(60_000);
    expect(pane.tracker).toMatchObject({ agent: null, status: { state: "done" } });
  });

  test("a pager that shows an agent's screen is no agent", () => {
    const pane = shellPane().job("less", "-R", "log").title("Claude Code").show(screens.idle).wait(3000);
    expect(pane.tracker.agent).toBeNull();
  });

  test("a launch that fails leaves a plain shell", () => {
    expect(shellPane().send({ kind: "launch", agent: "codex" }).wait(4000).tracker.agent).toBeNull();
  });

  test.for([
    ["claude --resume", "claude"],
    ["C:\\Users\\me\\bin\\Claude.EXE", "claude"],
    ["node /usr/lib/node_modules/@openai/codex/bin/codex.js", "codex"],
    ["node --require ./hook.js /usr/local/bin/gemini", "gemini"],
    ["npx -y @earendil-works/pi-coding-agent@latest", "pi"],
    ["env DEBUG=1 opencode", "opencode"],
    ["cursor-agent", "cursor"],
    ["agent", undefined],
    ["claude -p hello", undefined],
    ["codex exec hello", undefined],
    ["vim claude", undefined],
    ["npm run claude", undefined],
    ["bash -c copilot", undefined],
  ])("%s starts %s", ([line, id]) => {
    expect(recogniseCommand(agents, line.split(" "))?.id).toBe(id);
  });
});

test("a command that is a session's own program is working until it ends, however quiet", () => {
  const pane = new SimulatedPane({ kind: "program", program: "sleep" }).wait(60_000);
  expect(pane.status).toMatchObject({ state: "working", reason: "Running sleep" });
  expect(pane.send({ kind: "bell" }).state).toBe("question");
});

test("an agent stays when its wrapper is seen, late, to have become a program of another name", () => {
  const pane = shellPane().job("/bin/sh", "/home/me/bin/claude").show(screens.idle).wait(2000);
  pane.send({ kind: "foreground", argv: ["node", "impl.mjs"], sameProcess: true }).wait(60_000);
  expect(pane.tracker).toMatchObject({ agent: { id: "claude" }, prompt: "ready" });
  expect(pane.show(prompt).job().tracker.agent).toBeNull();
});

test("an agent that refuses a flag and never starts says what to do, and one that ran does not", () => {
  const refusal = { ...prompt, rows: ["error: unknown option '--plugin-dir'", "$"] };
  expect(shellPane().job("claude").show(refusal).job().status.reason).toContain("update Claude Code");
  expect(shellPane().job("claude").show(screens.idle).show(refusal).job().status.reason).toBe(
    "Claude Code exited",
  );
});
