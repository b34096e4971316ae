/** The host's side of the Loop page and of a loop's card. It reads the loop's files, as `dash` does. */
import { basename, join } from "node:path";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Stream from "effect/Stream";
import type { Git } from "../../../services/Git.ts";
import { Home } from "../../../services/Home.ts";
import { LoopFiles } from "../../../services/LoopFiles.ts";
import { LoopRuns } from "../../../services/LoopRuns.ts";
import { Sessions } from "../../../services/Sessions.ts";
import { Terminals } from "../../../services/Terminals.ts";
import { Workspaces } from "../../../services/Workspaces.ts";
import { failed } from "../../domain/commands/CommandError.ts";
import { limits } from "../../domain/limits.ts";
import { isUnfinished } from "../../domain/loop/run/settle.ts";
import { LAUNCHED, type Launched } from "../../domain/loop/view/commands.ts";
import { type LoopNews, loopNews, runningLoopOf } from "../../domain/loop/view/news.ts";
import type { SessionId } from "../../domain/session/session.ts";
import { oneLine } from "../../domain/text/oneLine.ts";
import type { Handlers } from "../handlers.ts";
import { resetSlices } from "./files.ts";
import { followLoop, REREAD_MILLISECONDS, readSnapshot, readWork } from "./snapshot.ts";

function cardName(command: Launched, root: string): string {
  return oneLine(`${command} · ${basename(root)}`, limits.nameCharacters);
}

/** A checkout keeps one card, however often its loop is started. One that a person renamed or split stays. */
const closeSpent = Effect.fnUntraced(function* (root: string, successor: SessionId) {
  const sessions = yield* Sessions;
  const names = LAUNCHED.map((command) => cardName(command, root));
  for (const session of yield* sessions.list) {
    const { id, name, cwd, status, panes } = session.card();
    const isEarlier = id !== successor && names.includes(name) && cwd === root;
    if (isEarlier && status.state === "exited" && panes.length === 1) {
      yield* sessions.close(id);
    }
  }
});

/** An interrupted slice may have files to put back, and that needs the loop's own process. */
const resetAtRest = Effect.fnUntraced(function* (root: string) {
  const held = yield* (yield* LoopRuns).hold(root);
  if (isUnfinished(yield* (yield* LoopFiles).readState(root))) {
    return yield* failed(
      "An earlier loop was interrupted. Finish that with `ember resume`, or abandon it with `ember resume --discard`.",
    );
  }
  yield* resetSlices(root, held, false);
}, Effect.scoped);

type Needs = Git | Home | LoopFiles | LoopRuns | Sessions | Terminals | Workspaces;

export const loopPageHandlers: Handlers<Needs> = {
  "loop launch": Effect.fnUntraced(function* ({ folder, command, words = [] }, caller) {
    const root = yield* (yield* LoopFiles).locate(folder);
    const program = join((yield* Home).paths.bin, process.platform === "win32" ? "ember.cmd" : "ember");
    const { id } = yield* (yield* Terminals).create({
      program: { kind: "command", program, args: [command, ...words] },
      folder: root,
      name: cardName(command, root),
      caller,
    });
    yield* closeSpent(root, id);
    return { id };
  }),

  "loop ask": Effect.fnUntraced(function* ({ folder, action }) {
    const root = yield* (yield* LoopFiles).locate(folder);
    if (action === "reset") {
      yield* resetAtRest(root);
    } else {
      yield* (yield* LoopRuns).ask(root, action);
    }
    return {};
  }),

  "loop diff": ({ root, base, commit = null }) => readWork({ root, base, commit }),

  "loop variables": ({ workspace }) => Workspaces.use((workspaces) => workspaces.variables(workspace)),
};

/** A folder whose files cannot be read is tried again, so that mending them is enough. */
export const checkoutNews = Effect.fnUntraced(function* (folder: string) {
  const services = yield* Effect.context<Git | LoopFiles | LoopRuns>();
  return LoopFiles.use(({ locate }) => locate(folder)).pipe(
    Effect.flatMap(readSnapshot),
    Effect.map((first) => Stream.concat(Stream.succeed(first), followLoop(first))),
    Stream.unwrap,
    Stream.zipWithPrevious,
    Stream.map(([earlier, now]) => loopNews(Option.getOrUndefined(earlier), now)),
    Stream.catch(({ message }) =>
      Stream.concat(
        Stream.succeed<LoopNews>({ kind: "problem", message }),
        Stream.fromEffectDrain(Effect.sleep(REREAD_MILLISECONDS)),
      ),
    ),
    Stream.forever,
    Stream.provideContext(services),
  );
});

export const runningLoops = LoopRuns.useSync(({ running }) =>
  Stream.tick(REREAD_MILLISECONDS).pipe(
    Stream.mapEffect(() => running),
    Stream.map((loops) => loops.map(runningLoopOf)),
    Stream.changesWith((earlier, now) => JSON.stringify(earlier) === JSON.stringify(now)),
  ),
);
