import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Scope from "effect/Scope";
import { runnerWithDeputy } from "../../layers/Processes/deputy.ts";
import { makeForHost, ProcessesLive } from "../../layers/Processes/ProcessesLive.ts";
import { Processes } from "../../services/Processes.ts";

const SOON = { commands: 5, milliseconds: 10_000 };

/** Its scope is never closed: the deputy leaves when it is idle, or when this process ends. */
const runErrand = Effect.runSync(Scope.provide(runnerWithDeputy(SOON), Scope.makeUnsafe()));

/**
 * The live layer, with one deputy for all the hosts in this process. Starting git from a process as
 * large as a test's takes longer than git does, and so would starting a deputy for each test.
 */
export const SharedProcesses =
  process.platform === "linux" ? Layer.effect(Processes, makeForHost(runErrand)) : ProcessesLive;
