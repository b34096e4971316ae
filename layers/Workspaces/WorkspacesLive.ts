import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Layer from "effect/Layer";
import type { Checkpoints } from "../../services/Checkpoints.ts";
import type { Git } from "../../services/Git.ts";
import type { GitHub } from "../../services/GitHub.ts";
import type { Ports } from "../../services/Ports.ts";
import type { Processes } from "../../services/Processes.ts";
import type { Projects } from "../../services/Projects.ts";
import type { Sessions } from "../../services/Sessions.ts";
import type { Store } from "../../services/Store.ts";
import { Terminals } from "../../services/Terminals.ts";
import type { Windows } from "../../services/Windows.ts";
import { Workspaces } from "../../services/Workspaces.ts";
import type { Caller } from "../../src/domain/commands/caller.ts";
import type { WorkspaceRecord } from "../../src/domain/workspace/record.ts";
import type { Condition, WorkspaceId } from "../../src/domain/workspace/workspace.ts";
import { branchNamed, findBase } from "./base.ts";
import { makeCreate } from "./create.ts";
import { refusal } from "./disk.ts";
import { archive, remove, restore, settle } from "./phases.ts";
import { liveRecord, makeRegistry, Registry } from "./Registry.ts";
import { gitIn } from "./repository.ts";
import { holding, resolveWorkspace } from "./resolve.ts";
import { makeScripts } from "./scripts.ts";
import { shownSettings, trustSettings } from "./settingsFile.ts";
import { variablesOf } from "./startScript.ts";
import { makeSurvey } from "./survey.ts";
import { update } from "./update.ts";
import { watchWorkspaces } from "./watch.ts";

/** The host waits for what the last one left half done, but a huge repository must not keep it from starting. */
const RECOVERY_WAIT = "8 seconds";

type Needs =
  | Checkpoints
  | Git
  | GitHub
  | Ports
  | Processes
  | Projects
  | Registry
  | Sessions
  | Store
  | Terminals
  | Windows;

type Work<Value> = Effect.Effect<Value, { readonly message: string }, Needs>;

const variablesFor = Effect.fnUntraced(function* (id: WorkspaceId) {
  const record = yield* liveRecord(id);
  return yield* variablesOf(record, yield* Effect.orElseSucceed(shownSettings(record), () => undefined));
});

const variablesIn = Effect.fnUntraced(
  function* (folder: string) {
    const workspace = yield* holding(folder);
    return workspace === undefined ? {} : yield* variablesFor(workspace.id);
  },
  Effect.orElseSucceed(() => ({})),
);

const make = Effect.gen(function* () {
  const registry = yield* Registry;
  const services = yield* Effect.context<Needs>();
  const scope = yield* Effect.scope;
  const scripts = yield* makeScripts;
  const survey = yield* makeSurvey(scripts);
  const watcher = yield* watchWorkspaces(survey);
  const create = makeCreate();

  const provided = <Value, Failure>(work: Effect.Effect<Value, Failure, Needs>) =>
    Effect.provide(work, services);
  const attempt = <Value>(work: Work<Value>) =>
    Effect.mapError(provided(work), ({ message }) => refusal(message));

  /** It goes on if its caller leaves, as one does whose own session is being archived. */
  const toTheEnd = <Value>(work: Work<Value>) =>
    Effect.flatMap(Effect.forkIn(attempt(work), scope), Fiber.join);

  const viewOf = (id: WorkspaceId) => Effect.map(registry.get(id), registry.view);
  const change = (id: WorkspaceId, changed: Partial<WorkspaceRecord>) =>
    attempt(Effect.map(registry.change(id, changed), registry.view));

  const lookAgain = Effect.fnUntraced(function* (id: WorkspaceId) {
    const { project } = yield* registry.get(id);
    yield* survey(project, (other) => other === id, false);
    watcher.afterChange(project);
    return yield* viewOf(id);
  });

  /** One thing at a time is done to a workspace. */
  function alone<Value>(
    id: WorkspaceId,
    busy: Condition["busy"],
    work: (record: WorkspaceRecord) => Work<Value>,
  ) {
    const steps = Effect.gen(function* () {
      yield* settle(yield* registry.get(id));
      const record = yield* registry.get(id);
      registry.note(id, { busy });
      return yield* work(record);
    });
    return registry.inTurn(
      id,
      Effect.ensuring(
        steps,
        Effect.sync(() => registry.note(id, { busy: null })),
      ),
    );
  }

  /** Setup that is not trusted yet waits, and the workspace says so. */
  const ready = (id: WorkspaceId, caller: Caller) =>
    Effect.andThen(Effect.ignore(scripts.setUp(id, caller, false)), lookAgain(id));

  const setBase = Effect.fnUntraced(function* (id: WorkspaceId, typed: string, caller: Caller) {
    const { path, project, remote, branch } = yield* liveRecord(id);
    const git = yield* gitIn(path, project, caller);
    const wanted = yield* branchNamed(git, typed, remote);
    if (wanted === branch) {
      return yield* refusal(`${branch} is the workspace's own branch. Name another.`);
    }
    const { base, trouble } = yield* findBase(git, remote, wanted);
    yield* registry.change(id, { base, notices: trouble === undefined ? [] : [trouble] });
    return yield* lookAgain(id);
  });

  yield* (yield* Terminals).addVariables((folder) => provided(variablesIn(folder)));

  const unsettled = registry.records().filter(({ phase }) => phase !== "live" && phase !== "archived");
  const recover = ({ id }: WorkspaceRecord) =>
    Effect.catch(registry.inTurn(id, Effect.flatMap(registry.get(id), settle)), Effect.logWarning);
  const recovery = yield* Effect.forkIn(Effect.forEach(unsettled, recover), scope);
  yield* Effect.timeoutOption(Fiber.join(recovery), RECOVERY_WAIT);

  return Workspaces.of({
    create: (request) => toTheEnd(Effect.flatMap(create(request), ({ id }) => ready(id, request.caller))),
    list: Effect.sync(registry.list),
    resolve: (reference, caller) => provided(resolveWorkspace(reference, caller)),
    holding: (folder) => provided(holding(folder)),
    changes: registry.changes,
    refresh: (id) =>
      Effect.suspend(() => {
        const records = registry.records().filter((record) => id === undefined || record.id === id);
        const looks = [...new Set(records.map(({ project }) => project))].map((project) => {
          return survey(project, (other) => id === undefined || other === id, false);
        });
        return Effect.ignore(provided(Effect.all(looks)));
      }),
    compare: Effect.suspend(() => {
      const projects = new Set(registry.records().map(({ project }) => project));
      return attempt(
        Effect.forEach(projects, (project) => survey(project, () => true, true), { discard: true }),
      );
    }),

    move: (id, status) =>
      Effect.tap(change(id, { status }), ({ project }) => Effect.sync(() => watcher.afterChange(project))),
    notePullRequest: (id, pullRequest) => change(id, { pullRequest }),
    setBase: (id, base, caller) => attempt(setBase(id, base, caller)),
    update: (id, method, caller) => {
      const updating = alone(id, "updating", () =>
        Effect.flatMap(liveRecord(id), (record) => update(record, method, caller)),
      );
      return toTheEnd(Effect.ensuring(updating, Effect.ignore(lookAgain(id))));
    },

    archive: (id, caller, options) => {
      const archiving = alone(id, "archiving", (record) =>
        record.phase === "archived"
          ? Effect.succeed(record)
          : archive(record, caller, options?.skipScript ?? false),
      );
      return toTheEnd(Effect.andThen(archiving, lookAgain(id)));
    },
    restore: (id, caller) =>
      toTheEnd(
        Effect.andThen(
          alone(id, "restoring", (record) => restore(record, caller)),
          ready(id, caller),
        ),
      ),
    remove: (id) => toTheEnd(alone(id, null, remove)),

    brief: (id) => Effect.sync(() => registry.records().find((record) => record.id === id)?.brief ?? null),
    dropBrief: (id) => change(id, { brief: null }),
    dropNotices: (id) => change(id, { notices: [] }),
    copied: (id) => Effect.sync(() => registry.records().find((record) => record.id === id)?.copied ?? []),

    settings: (id) =>
      attempt(Effect.tap(Effect.flatMap(registry.get(id), shownSettings), scripts.review(id))),
    trust: (id, fingerprint) =>
      attempt(
        Effect.gen(function* () {
          const record = yield* liveRecord(id);
          const settings = yield* trustSettings(record, fingerprint);
          watcher.afterChange(record.project);
          yield* scripts.review(id);
          return settings;
        }),
      ),
    variables: (id) => attempt(variablesFor(id)),
    setUp: (id, caller, options) => toTheEnd(scripts.setUp(id, caller, options?.force ?? false)),
    runScript: (id, name, caller) => toTheEnd(scripts.run(id, name, caller)),
    stopScripts: (id, name) => Effect.ignore(toTheEnd(scripts.stop(id, name))),
  });
});

export const WorkspacesLive = Layer.effect(Workspaces, make).pipe(
  Layer.provide(Layer.effect(Registry, makeRegistry)),
);
