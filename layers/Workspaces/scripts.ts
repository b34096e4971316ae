/** A repository's scripts, each in a terminal of its own. */
import { createHash } from "node:crypto";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { type Session, Sessions } from "../../services/Sessions.ts";
import { Windows } from "../../services/Windows.ts";
import type { Caller } from "../../src/domain/commands/caller.ts";
import type { SessionId } from "../../src/domain/session/session.ts";
import { nearest } from "../../src/domain/text/nearest.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { isSameName } from "../../src/domain/workspace/names.ts";
import type { WorkspaceRecord } from "../../src/domain/workspace/record.ts";
import { SETTINGS_FILES, type ShownSettings } from "../../src/domain/workspace/settings.ts";
import type { Condition, WorkspaceId } from "../../src/domain/workspace/workspace.ts";
import { digestOf, look, refusal } from "./disk.ts";
import { liveRecord, Registry } from "./Registry.ts";
import { gitIn } from "./repository.ts";
import { shownSettings } from "./settingsFile.ts";
import { startScript, succeeds } from "./startScript.ts";

// biome-ignore format: a word list
const LOCKFILES = [
  "*.lock", "*.lockb", "*.lockfile", "*-lock.json", "*-lock.yaml", "*.lock.json", "npm-shrinkwrap.json",
  "go.sum", "requirements*.txt", "Package.resolved",
];

interface Running {
  readonly workspace: WorkspaceId;
  readonly project: string;
  readonly name: string;
  readonly session: SessionId;
  isOver: boolean;
}

const setupStampOf = Effect.fnUntraced(function* (
  { path, project }: WorkspaceRecord,
  settings: ShownSettings,
) {
  const git = yield* gitIn(path, project, undefined, "guarded");
  const globs = LOCKFILES.map((name) => `:(glob)**/${name}`);
  const files = yield* git.names([
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
    "--",
    ...globs,
  ]);
  const hash = createHash("sha256").update(settings.setup ?? "");
  for (const file of files.toSorted()) {
    const place = join(path, file);
    const digest = yield* Effect.promise(async () =>
      (await look(place))?.isFile() ? digestOf(place).catch(() => "") : "",
    );
    hash.update(`\0${file}\0${digest}`);
  }
  return hash.digest("hex");
});

export const makeScripts = Effect.gen(function* () {
  const registry = yield* Registry;
  const sessions = yield* Sessions;
  const windows = yield* Windows;
  const scope = yield* Effect.scope;
  const setups = new Map<WorkspaceId, { readonly session: SessionId; state: "running" | "failed" }>();
  let runs: ReadonlyArray<Running> = [];

  const setupOf = Effect.fnUntraced(function* (record: WorkspaceRecord, settings: ShownSettings) {
    if (settings.setup === null) {
      return "none" as const;
    }
    const isDone =
      record.setupStamp !== null && record.setupStamp === (yield* setupStampOf(record, settings));
    return setups.get(record.id)?.state ?? (isDone ? "done" : "due");
  });

  /** Brings what a window shows of a workspace's scripts up to date. */
  const review = Effect.fnUntraced(
    function* (id: WorkspaceId) {
      const record = yield* liveRecord(id);
      const settings = yield* shownSettings(record);
      const setup: Condition["setup"] = yield* setupOf(record, settings);
      const scripts = settings.run.map(({ name, icon, isDefault }) => {
        const running = runs.find((run) => run.workspace === id && run.name === name && !run.isOver);
        return { name, icon, isDefault, session: running?.session ?? null };
      });
      registry.note(id, { scripts, setup, needsTrust: !settings.isTrusted });
    },
    (work, id) => Effect.ignore(registry.inTurn(`review ${id}`, work)),
  );

  const stop = Effect.fnUntraced(function* (isMeant: (run: Running) => boolean) {
    const stopped = runs.filter(isMeant);
    runs = runs.filter((run) => !isMeant(run));
    for (const { session, workspace } of stopped) {
      yield* sessions.close(session);
      yield* review(workspace);
    }
  });

  const run = Effect.fnUntraced(function* (id: WorkspaceId, wanted: string | undefined, caller: Caller) {
    const record = yield* liveRecord(id);
    const settings = yield* shownSettings(record);
    const script = settings.run.find(({ name, isDefault }) =>
      wanted === undefined ? isDefault : isSameName(name, wanted),
    );
    if (script === undefined) {
      const names = settings.run.map(({ name }) => name);
      const meant = nearest(wanted ?? "", names) ?? names.join(", ");
      const next = meant
        ? `Did you mean ${meant}?`
        : `Add one under [scripts] in ${settings.file ?? SETTINGS_FILES[0].file}.`;
      return yield* refusal(
        `"${record.name}" has no run script${wanted ? ` "${oneLine(wanted, 60)}"` : ""}. ${next}`,
      );
    }

    const { project } = record;
    const { name, command } = script;
    const start = Effect.gen(function* () {
      const isInTheWay = (other: Running) =>
        (other.workspace === id && other.name === name) || (settings.runsAlone && other.project === project);
      yield* settings.isTrusted ? stop(isInTheWay) : review(id);
      const session = yield* startScript(record, settings, name, command, caller);
      const running: Running = { workspace: id, project, name, session: session.id, isOver: false };
      runs = [...runs, running];
      const ended = Effect.map(succeeds(session), () => {
        running.isOver = true;
      });
      yield* Effect.forkIn(Effect.andThen(ended, review(id)), scope);
      return session.id;
    });
    return yield* Effect.tap(registry.inTurn(`run ${project}`, start), review(id));
  });

  const followSetup = Effect.fnUntraced(function* (
    record: WorkspaceRecord,
    settings: ShownSettings,
    session: Session,
    caller: Caller,
  ) {
    if (!(yield* succeeds(session))) {
      setups.set(record.id, { session: session.id, state: "failed" });
      return yield* review(record.id);
    }
    // Taken afterwards, since installing may rewrite a lockfile.
    const stamp = Effect.flatMap(setupStampOf(record, settings), (setupStamp) =>
      registry.change(record.id, { setupStamp }),
    );
    yield* Effect.ignore(stamp);
    setups.delete(record.id);
    yield* review(record.id);
    if (!(yield* windows.presences).some((presence) => presence.session === session.id)) {
      yield* sessions.close(session.id);
    }
    if (settings.runsAfterSetup && settings.run.length > 0) {
      yield* Effect.catch(run(record.id, undefined, caller), Effect.logWarning);
    }
  });

  const setUp = Effect.fnUntraced(
    function* (id: WorkspaceId, caller: Caller, force: boolean) {
      const record = yield* liveRecord(id);
      const settings = yield* shownSettings(record);
      const state = yield* setupOf(record, settings);
      const earlier = setups.get(id);
      if (settings.setup === null || state === "running" || (state === "done" && !force)) {
        return earlier?.session ?? null;
      }

      const session = yield* startScript(record, settings, "setup", settings.setup, caller);
      setups.set(id, { session: session.id, state: "running" });
      yield* registry.change(id, { setupStamp: null });
      yield* earlier ? sessions.close(earlier.session) : Effect.void;
      yield* Effect.forkIn(followSetup(record, settings, session, caller), scope);
      return session.id;
    },
    (work, id) => Effect.ensuring(registry.inTurn(`setup ${id}`, work), review(id)),
  );

  return {
    review,
    run,
    setUp,
    stop: (id: WorkspaceId, name?: string) =>
      stop((running) => running.workspace === id && isSameName(running.name, name ?? running.name)),
  };
});

export type Scripts = Effect.Success<typeof makeScripts>;
