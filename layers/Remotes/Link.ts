import * as Data from "effect/Data";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Schema from "effect/Schema";
import { CommandError, failed } from "../../src/domain/commands/CommandError.ts";
import { describeBytes, limits } from "../../src/domain/limits.ts";
import {
  FAR_KINDS,
  FarMessage,
  type LinkRequest,
  type NearMessage,
} from "../../src/domain/remote/protocol.ts";
import { BadReport } from "../../src/domain/remote/received.ts";
import type { Wire } from "../../src/domain/remote/Wire.ts";
import { encodeFrame, type ViewerFrame } from "../../src/domain/terminal/frames.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";

/** The request may or may not have arrived. */
export class LinkLost extends Data.TaggedError("LinkLost")<{ readonly message: string }> {}

export type News = Extract<FarMessage, { kind: "sessions" | "blocks" }>;

interface Call {
  readonly resume: (outcome: Effect.Effect<unknown, CommandError | LinkLost>) => void;
  /** It throws on what it cannot read, which ends the link. */
  readonly onProgress: ((value: unknown) => void) | undefined;
}

const decodeMessage = Schema.decodeUnknownOption(FarMessage);

/** The near end of one connection, from its greeting on. Nothing outlives it, so nothing is sent twice. */
export class Link {
  readonly #machine: string;
  readonly #wire: Wire;
  readonly #calls = new Map<number, Call>();
  readonly #ended = Deferred.makeUnsafe<string>();
  #lastId = 0;

  /** Gives the reason, which is empty if ssh ended. */
  readonly untilEnded = Deferred.await(this.#ended);

  constructor(machine: string, wire: Wire) {
    this.#machine = machine;
    this.#wire = wire;
  }

  get isUp(): boolean {
    return !Deferred.isDoneUnsafe(this.#ended);
  }

  call(
    request: LinkRequest,
    onProgress?: Call["onProgress"],
  ): Effect.Effect<unknown, CommandError | LinkLost> {
    return Effect.callback((resume) => {
      const id = ++this.#lastId;
      if (!this.isUp) {
        return resume(this.#lost());
      }
      if (!this.tell({ kind: "request", id, request })) {
        const limit = describeBytes(limits.linkMessageBytes);
        return resume(Effect.fail(failed(`The request is over the limit of ${limit}. Send less at once.`)));
      }

      this.#calls.set(id, { resume, onProgress });
      return Effect.sync(() => {
        this.#calls.delete(id);
        this.tell({ kind: "cancel", id });
      });
    });
  }

  /** `call`, for a result of a known shape. */
  ask<Value>(result: Schema.Codec<Value, unknown>, request: LinkRequest, onProgress?: Call["onProgress"]) {
    const unreadable = failed(
      `${this.#machine} gave an answer that this Ember cannot read. Update the older one.`,
    );
    return Effect.flatMap(this.call(request, onProgress), (value) =>
      Effect.mapError(Schema.decodeUnknownEffect(result)(value), () => unreadable),
    );
  }

  tell(message: NearMessage): boolean {
    return this.#wire.send(message);
  }

  sendFrame(frame: ViewerFrame): void {
    this.#wire.sendFrame(encodeFrame(frame));
  }

  /** Settles the call that a line answers, or gives its news. It throws on what it cannot read. */
  take(line: string): News | undefined {
    const parsed: { kind?: unknown } = JSON.parse(line);
    if (!FAR_KINDS.includes(parsed.kind)) {
      return undefined;
    }
    const message = Option.getOrThrowWith(decodeMessage(parsed), () => new BadReport("a malformed message"));
    if (message.kind === "sessions" || message.kind === "blocks") {
      return message;
    }

    const call = this.#calls.get(message.id);
    if (message.kind === "progress") {
      call?.onProgress?.(message.value);
      return undefined;
    }
    this.#calls.delete(message.id);
    if (message.kind === "result") {
      call?.resume(Effect.succeed(message.value));
    } else {
      const said = `On ${this.#machine}: ${oneLine(message.message, 1000)}`;
      call?.resume(Effect.fail(new CommandError({ kind: message.failure, message: said })));
    }
    return undefined;
  }

  end(reason: string): void {
    this.#wire.close();
    Deferred.doneUnsafe(this.#ended, Effect.succeed(reason));
    const calls = [...this.#calls.values()];
    this.#calls.clear();
    for (const { resume } of calls) {
      resume(this.#lost());
    }
  }

  #lost(): Effect.Effect<never, LinkLost> {
    const message = `The link to ${this.#machine} was lost before it answered, so this may or may not have been done. It is not sent again: look once the link is back.`;
    return Effect.fail(new LinkLost({ message }));
  }
}
