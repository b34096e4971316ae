import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as FiberSet from "effect/FiberSet";
import * as Layer from "effect/Layer";
import * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import { Bridge } from "../../services/Bridge.ts";
import { Config } from "../../services/Config.ts";
import { Home } from "../../services/Home.ts";
import { Mirrors } from "../../services/Mirrors.ts";
import { type PaneOptions, Panes, TooManyPanes } from "../../services/Panes.ts";
import { Pty } from "../../services/Pty.ts";
import type { Settings } from "../../src/domain/config/settings.ts";
import { Emitter } from "../../src/domain/events/Emitter.ts";
import { limits } from "../../src/domain/limits.ts";
import { PaneId } from "../../src/domain/session/session.ts";
import { DEFAULT_SIZE } from "../../src/domain/terminal/screen.ts";
import { themeFor } from "../../src/domain/theme/themeFor.ts";
import { BlockBulletin } from "./BlockBulletin.ts";
import { connectViewer } from "./connectViewer.ts";
import { HostedPane } from "./HostedPane.ts";

const MEGABYTE = 1024 * 1024;

const TOO_MANY = `Ember holds at most ${limits.panes} panes. Close a session first.`;

function mirrorSettings(settings: Settings) {
  return {
    theme: themeFor(settings),
    historyBytes: settings.terminal.historyMegabytes * MEGABYTE,
  };
}

export const PanesLive: Layer.Layer<Panes, never, Bridge | Config | Home | Mirrors | Pty> = Layer.effect(
  Panes,
  Effect.gen(function* () {
    const { paths } = yield* Home;
    const bridge = yield* Bridge;
    const config = yield* Config;
    const mirrors = yield* Mirrors;
    const pty = yield* Pty;
    const clock = yield* Clock.Clock;

    const panes = new Map<PaneId, HostedPane>();
    const keys = new Emitter<HostedPane>();
    const bulletin = new BlockBulletin();
    /** Also holds those that are still opening or closing. */
    const claimed = new Set<PaneId>();
    /** A new pane starts at the size that a window last had room for, so it seldom needs a resize. */
    let usualSize = DEFAULT_SIZE;

    keys.listen((typedIn) => {
      for (const pane of panes.values()) {
        if (pane !== typedIn) {
          pane.noteKeyElsewhere();
        }
      }
    });

    yield* config.changes.pipe(
      Stream.runForEach(({ settings }) =>
        Effect.forEach([...panes.values()], (pane) => Effect.exit(pane.configure(mirrorSettings(settings)))),
      ),
      Effect.forkScoped,
    );

    const claim = (id: PaneId) =>
      Effect.acquireRelease(
        Effect.suspend(() =>
          claimed.size >= limits.panes
            ? Effect.fail(new TooManyPanes({ message: TOO_MANY }))
            : Effect.succeed(claimed.add(id)),
        ),
        () => Effect.sync(() => claimed.delete(id)),
      );

    const holdsAgent = Effect.fnUntraced(function* ({ id, startedByAgent }: PaneOptions) {
      const pane = panes.get(id);
      yield* pane?.lookAtJob ?? Effect.void;
      return startedByAgent || pane?.tracker().agent != null;
    });

    const open = Effect.fnUntraced(function* (options: PaneOptions) {
      const { id, session } = options;
      yield* claim(id);

      const size = usualSize;
      const { theme, historyBytes } = mirrorSettings(yield* config.settings);
      const history = { folder: join(paths.history, id), maxBytes: historyBytes };
      const mirror = yield* mirrors.open({ size, theme, history });
      const granted = yield* bridge.grant({ session, pane: id, isAgent: holdsAgent(options) });
      const run = yield* FiberSet.makeRuntime<never, void, never>();
      const timing = { now: () => clock.currentTimeMillisUnsafe(), run };

      // Finalizers run last first: the pane goes quiet, its programs end, and then its mirror is saved.
      const scope = yield* Scope.fork(yield* Effect.scope);
      const pane = new HostedPane({ options, size, scope, mirror, pty, timing, granted });
      panes.set(id, pane);
      pane.onBlocksChanged((finished) => bulletin.note(pane, finished));
      yield* Effect.addFinalizer(() =>
        Effect.sync(() => {
          panes.delete(id);
          pane.close();
        }),
      );
      return pane;
    });

    async function deleteHistory(chosen: ReadonlyArray<PaneId> | "all"): Promise<void> {
      const names = chosen === "all" ? await readdir(paths.history).catch(() => []) : chosen;
      const unused = names.filter((name) => !claimed.has(PaneId.make(name)));
      await Promise.allSettled(
        unused.map((name) => rm(join(paths.history, name), { recursive: true, force: true })),
      );
    }

    return Panes.of({
      open,
      find: (id) => panes.get(id),
      blockNews: bulletin.stream(() => panes.values()),
      deleteHistory: (chosen) => Effect.promise(() => deleteHistory(chosen)),
      connectViewer: (send) =>
        connectViewer(
          {
            keys,
            find: (id) => panes.get(id),
            noteFit: (size) => {
              usualSize = size;
            },
          },
          send,
        ),
    });
  }),
);
