import * as Effect from "effect/Effect";
import * as FileSystem from "effect/FileSystem";
import * as Path from "effect/Path";
import { Config } from "../../services/Config.ts";
import { Home } from "../../services/Home.ts";
import { Processes } from "../../services/Processes.ts";
import type { Sessions } from "../../services/Sessions.ts";
import { failed } from "../domain/commands/CommandError.ts";
import type { Environment } from "../domain/host/localProtocol.ts";
import { limits } from "../domain/limits.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import { NO_TRANSCRIBER, spokenWords, transcriberFor } from "../domain/voice/transcriber.ts";
import type { Handlers } from "./handlers.ts";
import { pathExists } from "./pathExists.ts";
import { resolveTypedPath } from "./resolveTypedPath.ts";

const prepareTranscriber = Effect.fnUntraced(function* (audioFile: string, callers?: Environment) {
  const processes = yield* Processes;
  const { userHome } = yield* Home;
  const { voice } = yield* (yield* Config).settings;
  const transcriber = transcriberFor(voice, audioFile, userHome);
  if (transcriber === undefined) {
    return yield* failed(NO_TRANSCRIBER);
  }

  const { programs, args, model } = transcriber;
  if (model !== undefined && !(yield* pathExists(model))) {
    return yield* failed(`There is no model at ${oneLine(model)}. Correct \`voice.whisperModel\`.`);
  }
  const environment = yield* processes.environment(callers);
  const attempts = programs.map((program) =>
    processes.prepare({ program, args, cwd: userHome, environment }),
  );
  return yield* Effect.mapError(Effect.firstSuccessOf(attempts), () =>
    failed(
      `The transcriber ${oneLine(programs[0] ?? "")} was not found. Install it, or give its whole path in \`voice.command\`.`,
    ),
  );
});

const transcribe = Effect.fnUntraced(function* (audioFile: string, callers?: Environment) {
  const launch = yield* prepareTranscriber(audioFile, callers);
  const { exit, stdout, stderr } = yield* (yield* Processes)
    .run(launch, limits.transcriberSeconds * 1000)
    .pipe(Effect.mapError(({ message }) => failed(`The transcriber did not finish. ${message}`)));

  if (exit.code !== 0 || exit.signal !== null) {
    const lastWords = oneLine(stderr.trim().split("\n").at(-1) ?? "", 200) || (exit.signal ?? exit.code);
    return yield* failed(`The transcriber failed: ${lastWords}. Check Settings › Voice.`);
  }
  return { text: spokenWords(stdout) };
});

type Needs = Config | FileSystem.FileSystem | Home | Path.Path | Processes | Sessions;

export const voiceHandlers: Handlers<Needs> = {
  transcribe: Effect.fnUntraced(function* (input, caller) {
    const file = yield* resolveTypedPath(input.file, caller);
    if (!(yield* pathExists(file))) {
      return yield* failed(`There is no file ${oneLine(file)}. Check the path.`);
    }
    return yield* transcribe(file, caller.environment);
  }),

  "dictation ready": () => Effect.as(prepareTranscriber(""), {}),

  // The folder is its owner's alone, and goes when the transcriber ends.
  "dictation transcribe": Effect.fnUntraced(
    function* ({ wav }) {
      const fileSystem = yield* FileSystem.FileSystem;
      const folder = yield* fileSystem.makeTempDirectoryScoped({ prefix: "ember-speech-" });
      const file = (yield* Path.Path).join(folder, "speech.wav");
      yield* fileSystem.writeFile(file, Buffer.from(wav, "base64"));
      return yield* transcribe(file);
    },
    Effect.scoped,
    Effect.catchTag("PlatformError", ({ message }) =>
      failed(`Cannot save the recording (${message}). Check the free space for temporary files.`),
    ),
  ),
};
