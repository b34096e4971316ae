import type { Contender, Instance, Stage } from "./contender.ts";
import type { Report } from "./report.ts";

export interface Sizes {
  readonly megabytes: number;
  readonly rounds: number;
  /** For each contender, over all the rounds. */
  readonly keystrokes: number;
  readonly sessions: number;
}

export interface Bench {
  readonly stage: Stage;
  readonly sizes: Sizes;
  readonly report: Report;
  /** The values that `measure` gave for each contender. */
  interleave<Value>(measure: Measure<Value>, options?: InterleaveOptions): Promise<Map<string, Value[]>>;
}

/** It gets an instance that has just been started, and that is stopped afterwards. */
type Measure<Value> = (instance: Instance, name: string) => Promise<Value>;

interface InterleaveOptions {
  readonly only?: ReadonlyArray<string>;
  readonly rounds?: number;
}

/** To add one, write a file in `scenarios/` and list it in `scripts/bench.ts`. */
export interface Scenario {
  readonly name: string;
  run(bench: Bench): Promise<void>;
}

export function createBench(stage: Stage, sizes: Sizes, report: Report, contenders: Contender[]): Bench {
  async function interleave<Value>(measure: Measure<Value>, options: InterleaveOptions = {}) {
    const entrants = contenders.filter(({ name }) => options.only?.includes(name) ?? true);
    const results = new Map(entrants.map(({ name }) => [name, [] as Value[]]));

    for (let round = 0; round < (options.rounds ?? sizes.rounds); round++) {
      // Each round starts with the next contender, so that none always follows the same one.
      const first = round % entrants.length;
      for (const contender of [...entrants.slice(first), ...entrants.slice(0, first)]) {
        await using cleanup = new AsyncDisposableStack();
        running = cleanup;
        const instance = await contender.start(stage, cleanup);
        results.get(contender.name)?.push(await measure(instance, contender.name));
      }
    }
    return results;
  }

  return { stage, sizes, report, interleave };
}

let running: AsyncDisposableStack | undefined;

/** For an interrupted run: a host or a tmux server would outlive this process. */
export async function stopRunningContender(): Promise<void> {
  await running?.disposeAsync();
}
