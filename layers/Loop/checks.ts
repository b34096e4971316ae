/** Runs the project's checks. */
import { constants } from "node:fs";
import { access, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Stream from "effect/Stream";
import { HostLink } from "../../services/HostLink.ts";
import { Processes } from "../../services/Processes.ts";
import { describeDuration } from "../../src/domain/blocks/duration.ts";
import { againstPreflight, CheckOutput, RESULT_WORDS } from "../../src/domain/loop/run/checkResults.ts";
import type { CheckRun } from "../../src/domain/loop/run/journal.ts";
import type { Checkout } from "./Checkout.ts";
import { onDisk } from "./disk.ts";
import type { SliceInHand } from "./SliceInHand.ts";

/** A server that a check left running may hold its pipes open for ever. */
const QUIET_AFTER_EXIT = "500 millis";

/** Without `CI`, some test runners wait for changes instead of ending. */
const CHECK_VARIABLES = { CI: "true", NO_COLOR: "1" };

/** No quoting carries every line through `cmd /c`, so on Windows it goes in a batch file. */
const shellFor = Effect.fnUntraced(function* (command: string) {
  if (process.platform !== "win32") {
    return { program: "/bin/sh", args: ["-c", command] };
  }
  const folder = yield* Effect.acquireRelease(
    onDisk(() => mkdtemp(join(tmpdir(), "ember-check-"))),
    (made) => Effect.ignore(onDisk(() => rm(made, { recursive: true, force: true }))),
  );
  const program = join(folder, "check.cmd");
  yield* onDisk(() => writeFile(program, `@echo off\r\n${command}\r\n`));
  return { program, args: [] };
});

const runOnce = Effect.fnUntraced(function* ({ checkout, journal, run }: SliceInHand, command: string) {
  const processes = yield* Processes;
  const { timeoutMs } = journal.terms.config.checks;
  // A check runs what the agent wrote, and so has no more than an agent's rights.
  const environment = { ...CHECK_VARIABLES, ...checkout.environment, ...(yield* (yield* HostLink).asAgent) };
  const launch = yield* processes.prepare({ ...(yield* shellFor(command)), cwd: checkout.root, environment });

  const startedAt = run.milliseconds();
  const child = yield* processes.spawn(launch, "");
  const output = new CheckOutput();
  const read = Stream.runForEach(Stream.merge(child.stdout, child.stderr), (text) =>
    Effect.sync(() => output.add(text)),
  );
  const ended = yield* Effect.raceFirst(
    read,
    Effect.andThen(child.exit, Effect.sleep(QUIET_AFTER_EXIT)),
  ).pipe(Effect.andThen(child.exit), Effect.timeoutOption(timeoutMs));

  const exit = Option.getOrUndefined(ended);
  const hasPassed = exit?.code === 0 && exit.signal === null;
  if (exit === undefined) {
    output.add(`\n[It timed out after ${describeDuration(timeoutMs)}, and was stopped.]`);
  } else if (!hasPassed) {
    output.add(
      exit.signal === null ? `\n[It exited with ${exit.code}.]` : `\n[It was ended by ${exit.signal}.]`,
    );
  }
  const milliseconds = run.milliseconds() - startedAt;
  return {
    command,
    result: hasPassed ? "passed" : "failed",
    milliseconds,
    output: output.text(),
  } satisfies CheckRun as CheckRun;
}, Effect.scoped);

/** One that fails is run once more. In pre-flight too: a chance failure there would excuse a real one later. */
export const runCheck = Effect.fnUntraced(function* <Failure>(
  slice: SliceInHand,
  command: string,
  beforeSecond: Effect.Effect<unknown, Failure>,
) {
  let check = yield* runOnce(slice, command);
  if (check.result === "failed") {
    yield* beforeSecond;
    const second = yield* runOnce(slice, command);
    check = second.result === "passed" ? { ...second, result: "flaky", output: check.output } : second;
  }

  check = againstPreflight(check, slice.journal);
  yield* slice.tell(
    "check",
    `${command}: ${RESULT_WORDS[check.result]} (${describeDuration(check.milliseconds)})`,
  );
  return check;
});

/** Where the pre-commit hook belongs, and whether git would run one. */
export const findHook = Effect.fnUntraced(function* (checkout: Checkout) {
  const path = yield* checkout.text(["rev-parse", "--git-path", "hooks/pre-commit"], { mode: "user" });
  const file = resolve(checkout.root, path);
  const runs = yield* Effect.promise(() =>
    access(file, constants.X_OK).then(
      () => true,
      () => false,
    ),
  );
  return { file, runs };
});
