import * as Clock from "effect/Clock";
import * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import * as FileSystem from "effect/FileSystem";
import * as Path from "effect/Path";
import type { PlatformError } from "effect/PlatformError";
import { Home } from "../../services/Home.ts";
import { Panes } from "../../services/Panes.ts";
import { Recorder } from "../../services/Recorder.ts";
import type { Sessions } from "../../services/Sessions.ts";
import { type CommandError, failed } from "../domain/commands/CommandError.ts";
import { formatTape, recordingFileName } from "../domain/recording/tape.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import type { Handlers } from "./handlers.ts";
import { resolveSession } from "./resolveSession.ts";

const OWNER_ONLY = 0o600;

function cannotWrite(file: string, { reason }: PlatformError): CommandError {
  const name = oneLine(file);
  if (reason._tag === "AlreadyExists") {
    return failed(`${name} already exists. Give --file the name of a new file.`);
  }
  return reason._tag === "NotFound"
    ? failed(`The folder for ${name} does not exist. Make it, or give --file another path.`)
    : failed(
        `Cannot write ${name}. Check the folder's permissions and free space, or give --file another path.`,
      );
}

/** Made before the wait, so that a wrong path costs no recording, and removed if that is given up. */
const reserveFile = Effect.fnUntraced(function* (file: string) {
  const fileSystem = yield* FileSystem.FileSystem;
  const create = fileSystem.writeFileString(file, "", { flag: "wx", mode: OWNER_ONLY });
  yield* Effect.acquireRelease(
    Effect.mapError(create, (error) => cannotWrite(file, error)),
    (_, exit) => (exit._tag === "Success" ? Effect.void : Effect.ignore(fileSystem.remove(file))),
  );
});

export const statusHandlers: Handlers<
  Sessions | Panes | Recorder | Home | FileSystem.FileSystem | Path.Path
> = {
  explain: Effect.fnUntraced(function* (input, caller) {
    const session = yield* resolveSession(input.session, caller);
    const { id, name, agent, status, question } = session.card();
    const { prompt, changes } = session.state();
    const evidence = changes.at(-1)?.evidence ?? "";
    return { id, name, agent: agent?.id ?? null, ...status, evidence, prompt, question, changes };
  }),

  record: Effect.fnUntraced(function* (input, caller) {
    const session = yield* resolveSession(input.session, caller);
    const { name, layout } = session.card();
    const pane = layout ? (yield* Panes).find(layout.active) : undefined;
    if (pane === undefined) {
      return yield* failed(
        `"${oneLine(name, 40)}" has no running terminal to record. Open it, then try again.`,
      );
    }

    const home = yield* Home;
    const path = yield* Path.Path;
    const defaultName = recordingFileName(name, yield* Clock.currentTimeMillis);
    const file = path.resolve(caller.cwd ?? home.userHome, input.file ?? defaultName);
    yield* reserveFile(file);

    const tape = yield* Recorder.use((recorder) =>
      recorder.record(pane, Duration.seconds(input.seconds ?? 0)),
    );
    const bytes = new TextEncoder().encode(formatTape(tape, home.build.version));
    const fileSystem = yield* FileSystem.FileSystem;
    yield* Effect.mapError(fileSystem.writeFile(file, bytes), (error) => cannotWrite(file, error));

    const seconds = ((tape.events.at(-1)?.at ?? tape.startedAt) - tape.startedAt) / 1000;
    return { file, seconds, bytes: bytes.length };
  }, Effect.scoped),
};
