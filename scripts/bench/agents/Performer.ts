import { setTimeout as sleep } from "node:timers/promises";
import { type ReplayedChange, replay } from "../../../src/domain/recording/play.ts";
import type { Recording } from "../../../src/domain/recording/recording.ts";
import { loadRecording, trackerFor, withMirror } from "../../../test/fixtures/recordings/load.ts";
import { inTurn } from "../contender.ts";
import type { Office } from "./Office.ts";
import type { StandIn } from "./StandIn.ts";

/** Those that hold half a minute of work. Each name starts with its agent's program. */
const TOURS = [
  "claude-tour-osc7501-100x30",
  "codex-tour-100x30",
  "gemini-tour-100x30",
  "claude-tour-100x30",
  "opencode-tour-100x30",
  "copilot-tour-100x30",
];

/** This long before a turn, or after one, an agent rests at its prompt. */
const LEAD_SECONDS = 1;

interface Tour {
  readonly program: string;
  readonly recording: Recording;
  readonly changes: ReadonlyArray<ReplayedChange>;
}

/** A change of state, and when a replay that takes no time to compute would make it. */
export interface DueChange extends Pick<ReplayedChange, "state" | "source"> {
  readonly session: string;
  readonly at: number;
}

async function loadTour(name: string): Promise<Tour> {
  const recording = loadRecording(name);
  const changes = await withMirror(recording.size, (mirror) => replay(recording, mirror, trackerFor(name)));
  return { program: name.split("-")[0] ?? "", recording, changes };
}

/** A stand-in that prints a real agent's recording. */
export class Performer {
  readonly agent: StandIn;
  readonly tour: Tour;
  /** How much of the recording has been printed, in its own seconds. */
  #position = 0;

  constructor(agent: StandIn, tour: Tour) {
    this.agent = agent;
    this.tour = tour;
  }

  skipToFirstTurn(): void {
    this.#skipTo(this.#firstTime("working") - LEAD_SECONDS);
  }

  skipPastFirstTurn(): void {
    this.#skipTo(this.#firstTime("done") + LEAD_SECONDS);
  }

  /** Prints the next part at its recorded pace, and gives the changes that fell due. */
  async play(seconds: number): Promise<DueChange[]> {
    const [from, to] = [this.#position, this.#position + seconds];
    const startedAt = Date.now();
    const momentOf = (time: number) => startedAt + (time - from) * 1000;

    for (const { time, text } of this.#takeOutput(to)) {
      const wait = momentOf(time) - Date.now();
      if (wait > 0) {
        await sleep(wait);
      }
      this.agent.print(text);
    }
    return this.tour.changes
      .filter(({ t }) => t > from && t <= to)
      .map(({ t, state, source }) => ({ session: this.agent.session, state, source, at: momentOf(t) }));
  }

  #firstTime(state: string): number {
    return this.tour.changes.find((change) => change.state === state)?.t ?? Number.NaN;
  }

  #skipTo(time: number): void {
    for (const { text } of this.#takeOutput(time)) {
      this.agent.print(text);
    }
  }

  #takeOutput(until: number) {
    const from = this.#position;
    this.#position = until;
    return this.tour.recording.events.flatMap((event) =>
      event.kind === "output" && event.time > from && event.time <= until ? event : [],
    );
  }
}

/** Starts `count` agents, which take the tours in turn. */
export async function startPerformers(office: Office, count: number, names = TOURS): Promise<Performer[]> {
  const tours = await Promise.all(names.map(loadTour));
  return inTurn(count, async (index) => {
    const tour = tours[index % tours.length] as Tour;
    return new Performer(await office.startAgent(tour.program), tour);
  });
}
