/** Pi's commands and their responses. Every other line goes to the listener. */
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import type * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import { RuntimeFailed, type Wire } from "../../../domain/chat/runtime.ts";
import { jsonIn } from "../../../domain/json/jsonIn.ts";
import { maybeText, shape } from "../../../domain/json/shape.ts";

export type Call = (type: string, fields?: object) => Effect.Effect<unknown, RuntimeFailed>;

const response = shape({
  type: Schema.Literal("response"),
  id: Schema.String,
  success: Schema.Boolean,
  data: Schema.optionalKey(Schema.Unknown),
  error: maybeText,
});

export const openRpc = Effect.fnUntraced(function* (
  wire: Wire,
  listener: (record: unknown) => void,
): Effect.fn.Return<Call, never, Scope.Scope> {
  const waiting = new Map<string, (result: Effect.Effect<unknown, RuntimeFailed>) => void>();
  let sent = 0;

  function receive(line: string): void {
    const record = jsonIn(line);
    const answer = response(record);
    if (!answer) {
      listener(record);
      return;
    }
    const resume = waiting.get(answer.id);
    waiting.delete(answer.id);
    resume?.(
      answer.success
        ? Effect.succeed(answer.data)
        : Effect.fail(new RuntimeFailed({ message: answer.error ?? "Pi refused, and gave no reason." })),
    );
  }

  yield* Effect.forkScoped(Stream.runForEach(wire.lines, (line) => Effect.sync(() => receive(line))));

  return (type, fields = {}) =>
    Effect.callback<unknown, RuntimeFailed>((resume) => {
      sent += 1;
      const id = `ember-${sent}`;
      waiting.set(id, resume);
      wire.send(JSON.stringify({ id, type, ...fields }));
      return Effect.sync(() => waiting.delete(id));
    });
});
