// A pane in simulated time, and real screens to show in it.
import { agents, findAgent } from "../../../src/agents/list.ts";
import { play } from "../../../src/domain/recording/play.ts";
import type { AgentEvent } from "../../../src/domain/status/agentEvent.ts";
import type { TrackerOptions } from "../../../src/domain/status/facts.ts";
import type { StatusSignal } from "../../../src/domain/status/signals.ts";
import { reduce, startTracker, type Tracker } from "../../../src/domain/status/tracker.ts";
import type { Screen } from "../../../src/domain/terminal/screen.ts";
import { loadRecording, trackerFor, withMirror } from "../../fixtures/recordings/load.ts";

export class SimulatedPane {
  now = 1_000_000;
  tracker: Tracker;
  /** Every state that it has been in, without repeats. */
  states: string[];

  constructor(options: Omit<TrackerOptions, "agents">) {
    this.tracker = startTracker({ agents, ...options }, this.now);
    this.states = [this.state];
  }

  get state() {
    return this.tracker.status.state;
  }

  get status() {
    return this.tracker.status;
  }

  get prompt() {
    return this.tracker.prompt;
  }

  send(signal: StatusSignal) {
    this.tracker = reduce(this.tracker, signal, this.now);
    if (this.states.at(-1) !== this.state) {
      this.states.push(this.state);
    }
    return this;
  }

  /** Like the host, it wakes the reducer only when that has asked for it. */
  wait(milliseconds: number) {
    const end = this.now + milliseconds;
    while (this.tracker.wakeAt !== null && this.tracker.wakeAt <= end) {
      this.now = this.tracker.wakeAt;
      this.send({ kind: "tick" });
    }
    this.now = end;
    return this;
  }

  print(bytes = 100) {
    return this.send({ kind: "output", bytes });
  }

  type(text: string) {
    return this.wait(1).send({ kind: "input", text }).wait(1);
  }

  show(screen: Screen) {
    return this.wait(1).print().send({ kind: "screen", screen }).wait(1);
  }

  title(title: string) {
    return this.send({ kind: "title", title });
  }

  report(fields: string, message?: string) {
    const report = message ? `${fields}:msg=${Buffer.from(message).toString("base64")}` : fields;
    return this.wait(1).send({ kind: "programStatus", report });
  }

  hook(event: AgentEvent) {
    return this.wait(1).send({ kind: "hook", event });
  }

  transcript(event: AgentEvent) {
    return this.wait(1).send({ kind: "transcript", event });
  }

  job(...argv: string[]) {
    return this.send({ kind: "foreground", argv: argv.length === 0 ? null : argv });
  }

  mark(mark: "prompt" | "output" | "finished") {
    return this.send({ kind: "shellMark", mark, line: 0, exitCode: null });
  }

  watch(watched: boolean) {
    return this.send({ kind: "watched", watched });
  }
}

/** A shell that has drawn its first prompt. */
export function shellPane() {
  return new SimulatedPane({ kind: "shell", program: "bash" }).print().job().wait(5000);
}

export function agentPane(id: string) {
  return new SimulatedPane({ kind: "program", program: id, agent: findAgent(id) });
}

interface Moment {
  time: number;
  label: string;
  tracker: Tracker;
}

const played = new Map<string, ReturnType<typeof playAnew>>();

/** Every step of a recording's replay, and the tracker as it was at each marker. Tests share it, to read. */
export function playThrough(name: string) {
  played.set(name, played.get(name) ?? playAnew(name));
  return played.get(name);
}

async function playAnew(name: string) {
  const recording = loadRecording(name);
  const steps: { time: number; tracker: Tracker }[] = [];
  await withMirror(recording.size, (mirror) =>
    play(recording, mirror, trackerFor(name), (tracker, time) => steps.push({ time, tracker })),
  );

  const at = (time: number) => steps.findLast((step) => step.time <= time).tracker;
  const moments: Moment[] = recording.events
    .filter((event) => event.kind === "marker")
    .map(({ time, label }) => ({ time, label, tracker: at(time) }));
  return { steps, moments, at };
}

/** Real screens of one agent, picked from its tour by what the script was doing. */
export async function screensOf(name: string) {
  const { moments } = await playThrough(name);
  const marked = (label: string) =>
    moments.filter((moment) => moment.label === label).map(({ tracker }) => tracker.facts.screen as Screen);

  const errorAt = moments.findIndex(({ label }) => label === "error");
  const interrupted = moments.slice(0, errorAt).findLast(({ label }) => label === "idle");
  const firstTurnAt = moments.findIndex(({ label }) => label === "working");
  const menu = moments.slice(0, firstTurnAt).findLast(({ label }) => label === "prompt:dialog");
  const questions = moments.slice(firstTurnAt).filter(({ label }) => label === "question");

  return {
    idle: marked("idle")[0],
    draft: marked("prompt:draft")[0],
    menu: menu.tracker.facts.screen,
    working: marked("working")[1],
    done: marked("done")[1],
    /** A reply that quotes an error, a spinner and a picker. */
    imitation: marked("done").at(-2),
    permission: questions[0]?.tracker.facts.screen,
    interrupted: interrupted.tracker.facts.screen,
    error: marked("error")[0],
  };
}

/** One recording of the tour for each agent that has screen rules. */
export const tours = {
  claude: "claude-rig-72x22",
  codex: "codex-rig-132x40",
  copilot: "copilot-rig-72x22",
  gemini: "gemini-rig-132x40",
  opencode: "opencode-rig-132x40",
  pi: "pi-rig-72x22",
};
