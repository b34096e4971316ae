import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Exit from "effect/Exit";
import * as FiberSet from "effect/FiberSet";
import * as Layer from "effect/Layer";
import * as Schema from "effect/Schema";
import * as Scope from "effect/Scope";
import type { Attachments } from "../../services/Attachments.ts";
import { Config } from "../../services/Config.ts";
import type { Home } from "../../services/Home.ts";
import { type PaneOptions, Panes } from "../../services/Panes.ts";
import type { Processes } from "../../services/Processes.ts";
import { CannotRevive, type DriverHost, type Reviver, Sessions } from "../../services/Sessions.ts";
import { NotATerminal, type TerminalRequest, Terminals, type VariablesOf } from "../../services/Terminals.ts";
import type { Windows } from "../../services/Windows.ts";
import { singleLayout } from "../../src/domain/session/layout.ts";
import { newId } from "../../src/domain/session/newId.ts";
import { SavedTerminal } from "../../src/domain/session/savedTerminal.ts";
import { type Layout, PaneId, SessionId } from "../../src/domain/session/session.ts";
import { makeClosedHistory } from "./closedHistory.ts";
import { makePlanProgram, type ProgramRequest } from "./planProgram.ts";
import { keepSpare } from "./spare.ts";
import { TerminalPane } from "./TerminalPane.ts";
import { TerminalSession } from "./TerminalSession.ts";
import { makeWakeTurns } from "./wakeTurns.ts";

const DRIVER = "terminal";

type Needs = Attachments | Config | Home | Panes | Processes | Sessions | Windows;

function isDefaultShell({ program, folder, caller }: TerminalRequest): boolean {
  return (
    program.kind === "shell" &&
    program.profile === undefined &&
    folder === undefined &&
    caller.via === "window"
  );
}

export const TerminalsLive: Layer.Layer<Terminals, never, Needs> = Layer.effect(
  Terminals,
  Effect.gen(function* () {
    const config = yield* Config;
    const panes = yield* Panes;
    const sessions = yield* Sessions;
    const clock = yield* Clock.Clock;
    const variableSources: VariablesOf[] = [];
    const plan = yield* makePlanProgram(variableSources);
    const closedHistory = yield* makeClosedHistory;
    const terminals = new Map<SessionId, TerminalSession>();
    const wakeTurns = makeWakeTurns();

    /** The spare shell must not keep the last place from a pane that someone has asked for. */
    let dropSpare = Effect.void;

    const openPane = Effect.fnUntraced(function* (options: PaneOptions, profile: string | null) {
      const scope = yield* Scope.fork(yield* Effect.scope);
      const pane = yield* panes.open(options).pipe(
        Effect.catchTag("TooManyPanes", () => Effect.andThen(dropSpare, panes.open(options))),
        Scope.provide(scope),
        Effect.onError(() => Scope.close(scope, Exit.void)),
      );
      const { startedByAgent } = options;
      return new TerminalPane({ pane, scope, profile, startedByAgent, plan, clock, wakeTurns });
    });

    /** A session's first pane has the session's id. */
    const startPane = Effect.fnUntraced(function* (session: SessionId, id: string, request: ProgramRequest) {
      const program = yield* plan(request);
      const startedByAgent = request.caller?.rights === "agent";
      const options = { id: PaneId.make(id), session, cwd: program.launch.cwd, startedByAgent };
      const profile = request.program.kind === "shell" ? (request.program.profile ?? null) : null;

      const member = yield* openPane(options, profile);
      member.planning = request.program.kind === "agent" && request.program.planning === true;
      yield* Effect.onError(member.start(program), () =>
        Effect.andThen(member.close, panes.deleteHistory([options.id])),
      );
      return member;
    });

    const makeDriver = Effect.fnUntraced(function* (
      host: DriverHost,
      members: ReadonlyArray<TerminalPane>,
      layout: Layout,
    ) {
      const scope = yield* Effect.scope;
      const terminal = new TerminalSession({
        host,
        panes: members,
        layout,
        config,
        discardHistory: closedHistory.discard,
        run: yield* FiberSet.makeRuntime(),
        openBeside: ({ pane, profile }, caller) => {
          const program = { kind: "shell", profile: profile ?? undefined } as const;
          return Scope.provide(
            startPane(host.id, newId(), { program, folder: pane.facts().cwd, caller }),
            scope,
          );
        },
      });

      terminals.set(host.id, terminal);
      yield* Effect.addFinalizer(() => Effect.sync(() => terminals.delete(host.id)));
      return terminal;
    });

    const revive: Reviver = Effect.fnUntraced(
      function* (host, state) {
        const saved = yield* Schema.decodeUnknownEffect(SavedTerminal)(state);
        const members: TerminalPane[] = [];
        for (const savedPane of saved.panes) {
          const { id, cwd, startedByAgent, profile } = savedPane;
          yield* closedHistory.keep(id);
          const member = yield* openPane({ id, session: host.id, cwd, startedByAgent }, profile);
          member.sleep(savedPane);
          members.push(member);
        }

        const terminal = yield* makeDriver(host, members, saved.layout);
        for (const shell of members.filter((member) => member.agent() === null)) {
          yield* Effect.forkScoped(shell.wakeInTurn);
        }
        return terminal;
      },
      Effect.mapError(
        ({ message }) => new CannotRevive({ message: `Cannot bring a session back: ${message}` }),
      ),
    );
    yield* sessions.registerDriver(DRIVER, revive);

    const layerScope = yield* Effect.scope;
    const spares = yield* keepSpare(
      Effect.suspend(() => {
        const id = SessionId.make(newId());
        return Scope.provide(startPane(id, id, { program: { kind: "shell" } }), layerScope);
      }),
    );
    dropSpare = spares.drop;

    const create = Effect.fnUntraced(function* (request: TerminalRequest) {
      const spare = isDefaultShell(request) ? yield* spares.take : undefined;
      const id = spare?.pane.session ?? SessionId.make(newId());

      const make = Effect.fnUntraced(function* (host: DriverHost) {
        const member = spare ?? (yield* startPane(id, id, request));
        yield* Effect.addFinalizer(() => member.close);
        return yield* makeDriver(host, [member], singleLayout(member.pane.id));
      });
      return yield* sessions
        .add({ id, name: request.name, driver: DRIVER, make })
        .pipe(Effect.onError(() => spare?.close ?? Effect.void));
    });

    return Terminals.of({
      create,
      find: (session) =>
        Effect.suspend(() => {
          const terminal = terminals.get(session);
          return terminal === undefined
            ? Effect.fail(
                new NotATerminal({
                  message:
                    "That session is not a terminal. Name another one, or give a chat a message with `ember send`.",
                }),
              )
            : Effect.succeed(terminal);
        }),
      addVariables: (variablesOf) => Effect.sync(() => void variableSources.push(variablesOf)),
      variablesOf: (folder) =>
        Effect.map(
          Effect.forEach(variableSources, (variablesOf) => variablesOf(folder)),
          (all) => Object.assign({}, ...all),
        ),
      sweep: panes.deleteHistory("all"),
    });
  }),
);
