import type * as Cause from "effect/Cause";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Queue from "effect/Queue";
import * as Stream from "effect/Stream";
import { Home } from "../../services/Home.ts";
import { Store } from "../../services/Store.ts";
import { NoWindow, Windows } from "../../services/Windows.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import { SessionId } from "../../src/domain/session/session.ts";
import type { Presence, WindowEvent } from "../../src/domain/window/window.ts";

const SHOWN_KEY = "shownSession";
const WELCOMED_KEY = "welcomed";

/** A window that falls this far behind loses the oldest events. */
const MOST_WAITING_EVENTS = 64;

interface OpenWindow {
  presence: Presence;
  readonly events: Queue.Queue<WindowEvent, Cause.Done>;
}

export const WindowsLive: Layer.Layer<Windows, never, Home | Store> = Layer.effect(
  Windows,
  Effect.gen(function* () {
    const home = yield* Home;
    const store = yield* Store;
    const remembered = yield* store.recall(SHOWN_KEY);
    const changes = new Emitter<ReadonlyArray<Presence>>();

    let windows: OpenWindow[] = [];
    let shown = remembered === undefined ? null : SessionId.make(remembered);
    let isFirstLaunch = (yield* store.recall(WELCOMED_KEY)) === undefined;
    let update: WindowEvent | undefined;
    let trouble = yield* store.trouble;

    const presences = () => windows.map(({ presence }) => presence);

    function setWindows(next: OpenWindow[]): void {
      windows = next;
      changes.emit(presences());
    }

    const setShown = Effect.fnUntraced(function* (session: SessionId) {
      if (session !== shown) {
        shown = session;
        yield* store.remember(SHOWN_KEY, session);
      }
    });

    function welcome(window: string, events: OpenWindow["events"]): OpenWindow {
      Queue.offerUnsafe(events, {
        kind: "welcome",
        build: home.build.id,
        platform: process.platform,
        userHome: home.userHome,
        configFile: home.paths.config,
        isFirstLaunch,
        session: shown,
      });
      if (update !== undefined) {
        Queue.offerUnsafe(events, update);
      }
      if (trouble !== null) {
        Queue.offerUnsafe(events, { kind: "storeTrouble", trouble });
      }

      // A window that reconnects may do so before its old connection is seen to be dead.
      const others = windows.filter(({ presence }) => presence.window !== window);
      const opened = { presence: { window, session: null, focused: false }, events };
      setWindows([...others, opened]);
      return opened;
    }

    function tellAll(event: WindowEvent): void {
      for (const { events } of windows) {
        Queue.offerUnsafe(events, event);
      }
    }

    yield* Stream.runForEach(store.troubles, (now) =>
      Effect.sync(() => {
        if (now !== trouble) {
          trouble = now;
          tellAll({ kind: "storeTrouble", trouble });
        }
      }),
    ).pipe(Effect.forkScoped);

    const tell = (event: WindowEvent) =>
      Effect.suspend(() => {
        const latest = windows.find(({ presence }) => !presence.isElsewhere);
        return latest === undefined
          ? Effect.fail(new NoWindow({ message: "No window is open. Run `ember open`, then try again." }))
          : Effect.asVoid(Queue.offer(latest.events, event));
      });

    return Windows.of({
      open: (window) =>
        Stream.callback<WindowEvent>(
          (events) =>
            Effect.acquireRelease(
              Effect.sync(() => welcome(window, events)),
              (opened) => Effect.sync(() => setWindows(windows.filter((other) => other !== opened))),
            ),
          { bufferSize: MOST_WAITING_EVENTS, strategy: "sliding" },
        ),

      report: Effect.fnUntraced(function* (presence) {
        const reporter = windows.find((open) => open.presence.window === presence.window);
        if (reporter === undefined) {
          return;
        }

        reporter.presence = presence;
        setWindows(presence.focused ? [reporter, ...windows.filter((open) => open !== reporter)] : windows);
        if (presence.session !== null && !presence.isElsewhere && windows[0] === reporter) {
          yield* setShown(presence.session);
        }
      }),

      presences: Effect.sync(presences),
      changes: changes.stream(presences),
      tell,
      show: (session) =>
        setShown(session).pipe(Effect.andThen(Effect.ignore(tell({ kind: "show", session })))),

      finishWelcome: Effect.suspend(() => {
        isFirstLaunch = false;
        return store.remember(WELCOMED_KEY, "yes");
      }),

      offerUpdate: (version) =>
        Effect.sync(() => {
          if (update === undefined) {
            update = { kind: "updateReady", version };
            tellAll(update);
          }
        }),
    });
  }),
);
