import { cpSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Stream from "effect/Stream";
import { expect, onTestFinished } from "vitest";
import { readFolder } from "../../layers/MapWatcher/readFolder.ts";
import { projectRoot } from "../../scripts/build/paths.ts";
import { MapWatcher } from "../../services/MapWatcher.ts";
import { emptyArchitecture } from "../../src/domain/map/model.ts";
import { draftOf } from "../../src/domain/map/scan/draft.ts";
import { surveyOf } from "../../src/domain/map/scan/survey.ts";
import { type FakeTurn, fakeAgentRunner } from "../fakes/agentRunner.ts";
import { type Harness, type HarnessOptions, startHarness } from "../harness.ts";
import { writeFiles } from "./folderWith.ts";
import { git, makeRepository } from "./repository.ts";

/** A Compose monorepo in four languages. */
export const HARBOUR = join(projectRoot, "test/fixtures/maps/harbour");

/** What a scan makes of a folder, with no host. Pass one result to the next scan as `earlier`. */
export async function scanFolder(address: string, earlier = { model: emptyArchitecture, ids: {} }) {
  const source = { id: "code", kind: "folder", address } as const;
  const survey = surveyOf(await readFolder(source, new AbortController().signal));
  return { ...draftOf([survey], [source], earlier), unreadable: survey.unreadable };
}

/** Each connection as `from label to`. */
export function sentences({ connections }): string[] {
  return connections.map(({ from, label, to }) => `${from} ${label} ${to}`).sort();
}

export function proposal(edits: object[] = [], more: object = {}): string {
  return JSON.stringify({ summary: "", edits, ...more });
}

/** A host with the fixture as a git repository, and an agent that gives the `turns`, then no edits. */
export async function mapHarness(options: HarnessOptions = {}) {
  const turns: Array<FakeTurn | string> = [];
  const runner = fakeAgentRunner(() => turns.shift() ?? proposal());
  const host = await startHarness({
    ...options,
    files: { "bin/claude": "#!/bin/sh\n", ...options.files },
    layers: { AgentRunner: runner.layer, ...options.layers },
  });
  const repository = join(host.home.userHome, "harbour");
  cpSync(HARBOUR, repository, { recursive: true });
  makeRepository(repository);

  function commit(subject: string, files: Record<string, string> = {}): void {
    writeFiles(repository, files);
    git(repository, "add", "--all");
    git(repository, "commit", "--allow-empty", "--message", subject);
  }

  const show = (more = {}) => host.run("map show", { name: "harbour", ...more });
  return {
    host,
    runner,
    turns,
    repository,
    commit,
    show,
    create: (more = {}) => host.run("map new", { name: "harbour", path: [repository], ...more }),
    refresh: () => host.run("map refresh", { name: "harbour" }),
    folder: join(host.home.paths.root, "maps", "harbour"),
  };
}

/** Collects a topic's events until the test ends. */
export function watch(host: Harness, topic) {
  const events = [];
  const fiber = Effect.runFork(
    Stream.runForEach(host.target.watch(topic), (event) => Effect.sync(() => events.push(event))),
  );
  onTestFinished(() => Effect.runPromise(Fiber.interrupt(fiber)));
  return events;
}

/** Moves the clock on by one probe at a time, and waits for all that comes of each. */
export async function passProbes(host: Harness, count = 1, minutes = 5): Promise<void> {
  const isWorking = () => host.use(MapWatcher.use((maps) => maps.isWorking));
  for (let probe = 0; probe < count; probe++) {
    await host.advance(`${minutes} minutes`);
    await expect.poll(isWorking, { interval: 2, timeout: 20_000 }).toBe(false);
  }
}
