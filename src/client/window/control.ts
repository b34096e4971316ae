import * as Cause from "effect/Cause";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as RpcClient from "effect/rpc/RpcClient";
import type { RpcClientError } from "effect/rpc/RpcClientError";
import * as RpcSerialization from "effect/rpc/RpcSerialization";
import type * as Schema from "effect/Schema";
import * as Stream from "effect/Stream";
import * as Socket from "effect/socket/Socket";
import { ControlApi, type Topic, type TopicEvent } from "../../domain/host/api.ts";
import { routes, socketProtocols } from "../../domain/host/routes.ts";
import type { SessionId } from "../../domain/session/session.ts";
import { redialDelay, socketAddress } from "./redial.ts";
import { isRefused } from "./token.ts";

type Client = RpcClient.FromGroup<typeof ControlApi, RpcClientError>;

/** Long enough for a host that is busy with a flood, or a machine that is swapping. */
const PING_TIMEOUT = "20 seconds";

export interface ControlOptions {
  readonly token: string;
  /** Watched afresh on every connection. */
  readonly topics: ReadonlyArray<Topic>;
  onEvent(event: TopicEvent): void;
  onDropped(): void;
  /** The host no longer knows the token. Nothing more is tried. */
  onRefused(): void;
}

export interface Control {
  /** Rejects with the command's own `CommandError`, or with `Disconnected`. Aborting ends it in the host. */
  run(
    command: string,
    input: Schema.Json,
    session: SessionId | null,
    signal?: AbortSignal,
  ): Promise<Schema.Json>;
  /** Watches one more topic, until the result is called or the connection drops. */
  watch(subject: Topic, onEvent: (event: TopicEvent) => void): () => void;
  /** Gives up the connection, or the pause before the next, and dials again at once. */
  redial(): void;
}

export class Disconnected extends Error {}

/** The call was under way when the connection went, so the host may have carried it out. */
export class Unanswered extends Disconnected {}

function protocolLayer(token: string) {
  const socket = Socket.layerWebSocket(socketAddress(routes.control), { protocols: socketProtocols(token) });
  return RpcClient.layerProtocolSocket({ pingTimeout: PING_TIMEOUT }).pipe(
    Layer.provide([
      RpcSerialization.layerJson,
      Layer.provide(socket, Socket.layerWebSocketConstructorGlobal),
    ]),
  );
}

/** Keeps a control connection up for the life of the page. */
export function connectControl(options: ControlOptions): Control {
  let client: Client | null = null;
  let failures = 0;
  let abandoned = Deferred.makeUnsafe<void>();

  const deliver = (event: TopicEvent) =>
    Effect.sync(() => {
      if (client !== null) {
        failures = 0;
        options.onEvent(event);
      }
    });

  const watchUntilDropped = Effect.gen(function* () {
    const connected = yield* RpcClient.make(ControlApi);
    client = connected;
    const watches = options.topics.map((subject) => Stream.runForEach(connected.Watch({ subject }), deliver));
    yield* Effect.raceAllFirst(watches);
  }).pipe(Effect.scoped, Effect.provide(protocolLayer(options.token)), Effect.exit);

  const stayConnected = Effect.gen(function* () {
    do {
      abandoned = Deferred.makeUnsafe();
      yield* Effect.raceFirst(watchUntilDropped, Deferred.await(abandoned));
      client = null;
      options.onDropped();
      yield* Effect.raceFirst(Effect.sleep(redialDelay(failures++)), Deferred.await(abandoned));
    } while (!(yield* Effect.promise(() => isRefused(options.token))));
    options.onRefused();
  });
  Effect.runFork(stayConnected);

  return {
    run(command, input, session, signal) {
      if (client === null) {
        return Promise.reject(new Disconnected());
      }
      return client.Run({ command, input, session }).pipe(
        Effect.map((result) => result.value),
        Effect.catchTag("RpcClientError", () => Effect.fail(new Unanswered())),
        // A connection that is given up interrupts the calls that are under way on it.
        Effect.catchCause((cause) =>
          Cause.hasInterruptsOnly(cause) ? Effect.fail(new Unanswered()) : Effect.failCause(cause),
        ),
        (call) => Effect.runPromise(call, { signal }),
      );
    },
    redial() {
      client = null;
      failures = 0;
      Deferred.doneUnsafe(abandoned, Effect.void);
    },
    watch(subject, onEvent) {
      if (client === null) {
        return () => {};
      }
      const watching = Stream.runForEach(client.Watch({ subject }), (event) =>
        Effect.sync(() => onEvent(event)),
      );
      const fiber = Effect.runFork(Effect.ignore(watching));
      return () => fiber.interruptUnsafe();
    },
  };
}
