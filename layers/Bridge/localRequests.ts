import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Schema from "effect/Schema";
import type { BridgeTarget, TokenHolder } from "../../services/Bridge.ts";
import type { Caller } from "../../src/domain/commands/caller.ts";
import { type Hello, isNewer, type LocalResponse } from "../../src/domain/host/localProtocol.ts";

const build = Schema.optionalKey(
  Schema.Struct({ id: Schema.String, version: Schema.String, builtAt: Schema.Finite }),
);
const token = Schema.optionalKey(Schema.String);

const Request = Schema.Union([
  Schema.Struct({ kind: Schema.Literal("hello"), build }),
  Schema.Struct({ kind: Schema.Literal("stop"), token }),
  Schema.Struct({ kind: Schema.Literal("identify"), token }),
  Schema.Struct({ kind: Schema.Literal("notes") }),
  Schema.Struct({ kind: Schema.Literal("link"), token }),
  Schema.Struct({
    kind: Schema.Literal("run"),
    command: Schema.String,
    input: Schema.Unknown,
    cwd: Schema.optionalKey(Schema.String),
    environment: Schema.optionalKey(Schema.Record(Schema.String, Schema.String)),
    via: Schema.optionalKey(Schema.Literal("mcp")),
    build,
    token,
  }),
]);

const decodeRequest = Schema.decodeUnknownOption(Schema.fromJsonString(Request));

export interface LocalContext {
  readonly target: BridgeTarget;
  readonly hello: Hello;
  /** Serves a link on the connection that the request came by. */
  readonly link: Effect.Effect<void>;
  readonly warning: Effect.Effect<string | undefined>;
  holderOf(token: string): TokenHolder | undefined;
}

function succeed(value: unknown, text = ""): LocalResponse {
  return { ok: true, value, text };
}

export const answerLocalRequest = Effect.fnUntraced(function* (
  line: string,
  { target, hello, holderOf, link, warning }: LocalContext,
): Effect.fn.Return<LocalResponse> {
  const request = Option.getOrUndefined(decodeRequest(line));
  if (request === undefined) {
    const message = "The host cannot read this request. If Ember was upgraded, run `ember host restart`.";
    return { ok: false, kind: "usage", message };
  }

  if ("build" in request && request.build !== undefined && isNewer(request.build, hello.build)) {
    yield* target.noticeUpdate(request.build);
  }
  const carried = "token" in request ? request.token : undefined;
  const holder = carried ? holderOf(carried) : undefined;
  // What an agent left running must not gain rights by outliving its session.
  const isAgent = holder === undefined ? Boolean(carried) : yield* holder.isAgent;

  switch (request.kind) {
    case "hello":
      return succeed(hello);
    case "identify":
      return succeed({ agent: isAgent });
    case "notes":
      return succeed({ buildId: hello.build.id, folder: yield* target.notesFolder });
    case "stop":
      if (isAgent) {
        return { ok: false, kind: "refused", message: "Only a person may stop the host. Ask the user to." };
      }
      yield* target.stop;
      return succeed(hello);
    case "link":
      if (isAgent) {
        return { ok: false, kind: "refused", message: "Only a person may open a link. Ask the user to." };
      }
      return yield* Effect.as(link, succeed({}));
    case "run": {
      const { via = "cli" } = request;
      if (via === "mcp" && holder === undefined) {
        const message = "The Ember session that this agent was started in has ended. Answer in the terminal.";
        return { ok: false, kind: "refused", message };
      }

      const caller: Caller = {
        rights: isAgent || via === "mcp" ? "agent" : "person",
        isOrchestrator: holder?.orchestrator !== undefined,
        via,
        session: holder?.session ?? null,
        pane: holder?.pane,
        cwd: request.cwd ?? null,
        environment: request.environment,
        ...holder?.orchestrator,
      };
      const response = yield* Effect.match(target.run(request.command, request.input, caller), {
        onSuccess: ({ value, text }) => succeed(value, text),
        onFailure: ({ kind, message }): LocalResponse => ({ ok: false, kind, message }),
      });
      return response.ok && caller.rights === "person" ? { ...response, warning: yield* warning } : response;
    }
  }
});
