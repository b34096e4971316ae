/** The host's side of the Loop page and of a loop's card. It reads the loop's files, as `dash` does. */
import { basename, join } from "node:path";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Stream from "effect/Stream";
import type { Git } from "../../../services/Git.ts";
import { Home } from "../../../services/Home.ts";
import { LoopFiles } from "../../../services/LoopFiles.ts";
import { LoopRuns } from "../../../services/LoopRuns.ts";
import { Terminals } from "../../../services/Terminals.ts";
import { Workspaces } from "../../../services/Workspaces.ts";
import { limits } from "../../domain/limits.ts";
import { type LoopNews, loopNews, runningLoopOf } from "../../domain/loop/view/news.ts";
import { oneLine } from "../../domain/text/oneLine.ts";
import type { Handlers } from "../handlers.ts";
import { resetLoop } from "./files.ts";
import { followLoop, REREAD_MILLISECONDS, readSnapshot, readWork } from "./snapshot.ts";

export const loopPageHandlers: Handlers<Git | Home | LoopFiles | LoopRuns | Terminals | Workspaces> = {
  "loop launch": Effect.fnUntraced(function* ({ folder, command, words = [] }, caller) {
    const root = yield* (yield* LoopFiles).locate(folder);
    const program = join((yield* Home).paths.bin, process.platform === "win32" ? "ember.cmd" : "ember");
    const { id } = yield* (yield* Terminals).create({
      program: { kind: "command", program, args: [command, ...words] },
      folder: root,
      name: oneLine(`${command} · ${basename(root)}`, limits.nameCharacters),
      caller,
    });
    return { id };
  }),

  "loop ask": Effect.fnUntraced(function* ({ folder, action }) {
    const root = yield* (yield* LoopFiles).locate(folder);
    if (action === "reset") {
      yield* resetLoop(root, false);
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
