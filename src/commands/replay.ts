import * as Effect from "effect/Effect";
import type * as FileSystem from "effect/FileSystem";
import * as Path from "effect/Path";
import * as Result from "effect/Result";
import { Mirrors } from "../../services/Mirrors.ts";
import { agents, findAgent, noSuchAgent } from "../agents/list.ts";
import { badUsage, failed } from "../domain/commands/CommandError.ts";
import { limits } from "../domain/limits.ts";
import { replay, startPlayback } from "../domain/recording/play.ts";
import { parseRecording } from "../domain/recording/recording.ts";
import { oneLine } from "../domain/text/oneLine.ts";
import { emberNight } from "../domain/theme/houseThemes.ts";
import type { Handlers } from "./handlers.ts";
import { readNamedFile } from "./readNamedFile.ts";

const readRecording = Effect.fnUntraced(function* (file: string) {
  const name = oneLine(file);
  const { text } = yield* readNamedFile(file, {
    purpose: "a recording",
    mostBytes: limits.recordingBytes,
    ifNotAFile: "Name an asciicast v2 recording.",
    ifTooLarge: "Keep only its first lines.",
  });

  const recording = parseRecording(text);
  if (Result.isFailure(recording)) {
    const { line, problem } = recording.failure;
    return yield* failed(`${name}, line ${line}: ${problem}. Replay reads asciicast v2.`);
  }
  return recording.success;
});

const chooseAgent = Effect.fnUntraced(function* (id: string | null | undefined) {
  if (id === undefined) {
    const known = agents.map((agent) => agent.id).join(", ");
    return yield* badUsage(`The recording does not name its agent. Add --agent, with one of: ${known}.`);
  }

  const agent = id === null ? undefined : findAgent(id.toLowerCase());
  if (id !== null && agent === undefined) {
    return yield* badUsage(noSuchAgent(id));
  }
  return agent;
});

export const replayHandlers: Handlers<Mirrors | FileSystem.FileSystem | Path.Path> = {
  replay: Effect.fnUntraced(function* (input, caller) {
    const path = yield* Path.Path;
    const recording = yield* readRecording(path.resolve(caller.cwd ?? "", input.file));
    const agent = yield* chooseAgent(input.agent ?? recording.agent);

    const mirrors = yield* Mirrors;
    const mirror = yield* mirrors.open({ size: recording.size, theme: emberNight });
    return yield* Effect.promise(() => replay(recording, mirror, startPlayback(agents, agent)));
  }, Effect.scoped),
};
