/** A child's pipes as lines, and the words for its death. */
import { stripVTControlCharacters } from "node:util";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Stream from "effect/Stream";
import type { Peer } from "../../services/Processes.ts";
import { describeBytes, limits } from "../../src/domain/limits.ts";
import type { Exit } from "../../src/domain/terminal/signals.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";

/** A job that the CLI left running may hold its pipes open for ever. */
const QUIET_AFTER_EXIT = "1 second";

const LAST_WORDS_CHARACTERS = 600;

class LineSplitter {
  isOverLimit = false;
  #partial = "";

  /** Only a line feed ends a line: JSON may hold the other separators unescaped. */
  take(text: string): ReadonlyArray<string> {
    const [first = "", ...rest] = text.split("\n");
    const lines = [this.#partial + first, ...rest];
    this.#partial = lines.pop() ?? "";
    this.isOverLimit ||= this.#partial.length > limits.chatLineBytes;
    return lines.map((line) => line.trim()).filter((line) => line !== "");
  }
}

/** The end of what a CLI wrote to stderr, less what it outlived: it has answered a request since. */
export class LastWords {
  #earlier = "";
  #latest = "";

  get text(): string {
    return oneLine(stripVTControlCharacters((this.#earlier + this.#latest).slice(-LAST_WORDS_CHARACTERS)));
  }

  take(text: string): void {
    this.#latest = (this.#latest + text).slice(-LAST_WORDS_CHARACTERS);
  }

  noteRequest(): void {
    this.#earlier = (this.#earlier + this.#latest).slice(-LAST_WORDS_CHARACTERS);
    this.#latest = "";
  }

  noteOutput(lines: ReadonlyArray<string>): void {
    if (lines.some((line) => line.startsWith("{"))) {
      this.#earlier = "";
    }
  }
}

function describeEnd(name: string, exit: Exit | undefined, said: string): string {
  const exited = exit?.signal ? `was ended by signal ${exit.signal}` : `exited with code ${exit?.code}`;
  const how = exit === undefined ? "closed its output" : exited;
  return said === "" ? `${name} ${how}.` : `${name} ${how}, saying "${said}".`;
}

export const openWire = Effect.fnUntraced(function* (name: string, peer: Peer) {
  const splitter = new LineSplitter();
  const drained = yield* Deferred.make<void>();
  const quiet = Effect.andThen(peer.exit, Effect.sleep(QUIET_AFTER_EXIT));

  const lastWords = new LastWords();
  const complained = yield* Deferred.make<void>();
  yield* Stream.runForEach(peer.stderr, (text) => Effect.sync(() => lastWords.take(text))).pipe(
    Effect.ensuring(Deferred.succeed(complained, undefined)),
    Effect.forkScoped,
  );

  const lines = peer.stdout.pipe(
    Stream.interruptWhen(quiet),
    Stream.concat(Stream.succeed("\n")),
    Stream.map((text) => splitter.take(text)),
    Stream.tap((taken) => Effect.sync(() => lastWords.noteOutput(taken))),
    Stream.takeUntil(() => splitter.isOverLimit),
    Stream.flattenIterable,
    Stream.onEnd(Deferred.succeed(drained, undefined)),
  );

  const death = Effect.gen(function* () {
    yield* Effect.raceFirst(Deferred.await(drained), quiet);
    if (splitter.isOverLimit) {
      return `${name} printed a line of over ${describeBytes(limits.chatLineBytes)}, and was stopped.`;
    }
    const exit = yield* Effect.timeoutOption(peer.exit, QUIET_AFTER_EXIT);
    yield* Effect.timeoutOption(Deferred.await(complained), "100 millis");
    return describeEnd(name, Option.getOrUndefined(exit), lastWords.text);
  });

  return {
    lines,
    send(line: string) {
      lastWords.noteRequest();
      return peer.write(`${line}\n`);
    },
    isSilent: () => Deferred.isDoneUnsafe(drained),
    /** Ends once the child has gone and all that it printed has been read. */
    death,
  };
});
