import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Layer from "effect/Layer";
import * as Stream from "effect/Stream";
import * as TestClock from "effect/testing/TestClock";
import { onTestFinished } from "vitest";
import { ProcessesLive } from "../../../layers/Processes/ProcessesLive.ts";
import { AgentRunner } from "../../../services/AgentRunner.ts";
import { Processes } from "../../../services/Processes.ts";
import type { RunError } from "../../../src/domain/run/errors.ts";
import type { RunEvent } from "../../../src/domain/run/events.ts";
import type { RunRequest } from "../../../src/domain/run/request.ts";
import { liveRunner } from "../../support/liveRunner.ts";
import { agentRig, type RigOptions } from "./agentRig.ts";
import type { CliId } from "./clis.ts";

const FIXTURES = join(import.meta.dirname, "..", "..", "fixtures", "runs");

/** One real CLI behind the live runner. It is disposed of when the test ends. */
export async function headlessRig(agent: CliId, options?: RigOptions) {
  const rig = await agentRig([agent], options);
  onTestFinished(rig.dispose);
  const printed = { stdout: "", stderr: "", exit: null };
  const layer = liveRunner(rig.ember.environment, listeningProcesses(printed));

  function request(prompt: string, rest: Partial<RunRequest> = {}): RunRequest {
    const { environment } = rig.ember;
    return { agent, prompt, cwd: rig.project, access: { mode: "readOnly" }, environment, ...rest };
  }

  function collect(prompt: string, rest?: Partial<RunRequest>) {
    const events: RunEvent[] = [];
    const ofKind = (kind: RunEvent["kind"]) => events.filter((event) => event.kind === kind);
    return AgentRunner.use((runner) =>
      Stream.runForEach(runner.stream(request(prompt, rest)), (event) =>
        Effect.sync(() => events.push(event)),
      ),
    ).pipe(
      Effect.catch(Effect.succeed),
      Effect.map((error: RunError | undefined) => ({ events, error, ofKind, result: ofKind("result")[0] })),
      Effect.provide(layer),
    );
  }

  function run(prompt: string, rest?: Partial<RunRequest>) {
    return Effect.runPromise(collect(prompt, rest));
  }

  /** The run's time is up as soon as `reached` is over, however slow the machine. */
  function runUntil(prompt: string, rest: Partial<RunRequest>, reached: () => Promise<void>) {
    return Effect.gen(function* () {
      const running = yield* Effect.forkChild(collect(prompt, rest));
      yield* Effect.promise(reached);
      yield* TestClock.adjust("1 hour");
      return yield* Fiber.join(running);
    }).pipe(Effect.provide(TestClock.layer({ warningDelay: "1 hour" })), Effect.runPromise);
  }

  /** With `UPDATE_FIXTURES=1`, saves what the last run printed, for the parsers' tests in `npm test`. */
  function capture(name: string) {
    if (process.env.UPDATE_FIXTURES) {
      const text = JSON.stringify(
        { ...printed, stdout: printed.stdout.split("\n").map(withoutSystemPrompt) },
        null,
        1,
      )
        .replaceAll(rig.ember.root, "/scratch")
        .replaceAll(join(import.meta.dirname, ".."), "/pinned");
      mkdirSync(join(FIXTURES, agent), { recursive: true });
      writeFileSync(join(FIXTURES, agent, `${name}.json`), `${text}\n`);
    }
  }

  return { ...rig, home: rig.ember.userHome, layer, request, printed, run, runUntil, capture };
}

/** Pi prints its whole system prompt, which is long and no business of a parser's. */
function withoutSystemPrompt(line: string): string {
  if (!line.includes('"role":"system"')) {
    return line;
  }
  return JSON.stringify(JSON.parse(line), (_key, value) =>
    value?.role === "system" ? { role: "system" } : value,
  );
}

function listeningProcesses(printed) {
  function listenTo(child, launch) {
    const reportFile =
      launch.args.find((word) => word.startsWith("--usage-output-file="))?.split("=")[1] ?? "";
    const report = () => (existsSync(reportFile) ? readFileSync(reportFile, "utf8") : "");
    Object.assign(printed, { stdout: "", stderr: "", exit: null });
    const heard = (pipe: string) =>
      Stream.tap(child[pipe], (text) =>
        Effect.sync(() => Object.assign(printed, { [pipe]: printed[pipe] + text })),
      );
    const exit = Effect.tap(child.exit, (exit) =>
      Effect.sync(() => Object.assign(printed, { exit, report: report() })),
    );
    return { ...child, stdout: heard("stdout"), stderr: heard("stderr"), exit };
  }

  const listening = Processes.useSync((live) => ({
    ...live,
    spawn: (launch, stdin) => Effect.map(live.spawn(launch, stdin), (child) => listenTo(child, launch)),
  }));
  return Layer.effect(Processes, listening).pipe(Layer.provide(ProcessesLive));
}
