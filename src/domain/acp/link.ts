/** The SDK's connection, over a chat's wire. */
import type { AnyMessage, ClientApp } from "@agentclientprotocol/sdk";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import * as Stream from "effect/Stream";
import type { Wire } from "../chat/runtime.ts";
import { jsonIn } from "../json/jsonIn.ts";
import { maybe, maybeText, shape } from "../json/shape.ts";
import type { Dialect } from "./dialect.ts";

const AUTHENTICATION_REQUIRED = -32000;

const envelope = shape({ jsonrpc: Schema.Literal("2.0") });

function messagesIn(line: string): ReadonlyArray<AnyMessage> {
  const message = jsonIn(line);
  return envelope(message) ? [message as AnyMessage] : [];
}

/** The end of the lines is not passed on: the host tells of a child's death, and knows more about it. */
export const openLink = Effect.fnUntraced(function* (app: ClientApp, wire: Wire) {
  const incoming = new TransformStream<AnyMessage, AnyMessage>();
  const writer = incoming.writable.getWriter();
  const outgoing = new WritableStream<AnyMessage>({ write: (message) => wire.send(JSON.stringify(message)) });

  const connection = yield* Effect.acquireRelease(
    Effect.sync(() => app.connect({ readable: incoming.readable, writable: outgoing })),
    (open) => Effect.sync(() => open.close()),
  );
  yield* wire.lines.pipe(
    Stream.map(messagesIn),
    Stream.flattenIterable,
    Stream.runForEach((message) => Effect.ignore(Effect.tryPromise(() => writer.write(message)))),
    Effect.forkScoped,
  );
  return connection.agent;
});

const refusal = shape({ code: maybe(Schema.Number), message: Schema.String });
const detailed = shape({ data: Schema.Struct({ details: maybeText, message: maybeText }) });
const providers = shape({ error: Schema.Struct({ message: Schema.String }) });

/** A request's failure in words for the user. */
export function explain(error: unknown, { name, signIn }: Dialect): string {
  const fields = error instanceof Error ? { ...error, message: error.message } : error;
  const { code, message = String(error) } = refusal(fields) ?? {};
  if (code === AUTHENTICATION_REQUIRED) {
    return `${name} is not signed in (${message.replace(/\.$/, "")}). In a terminal, ${signIn}, then retry.`;
  }

  const data = detailed(fields)?.data;
  const words = data?.details ?? data?.message ?? message.replace(/^Internal error: /, "");
  const inner = providers(jsonIn(words))?.error.message;
  return inner === undefined ? words : `${code} ${inner}`;
}
