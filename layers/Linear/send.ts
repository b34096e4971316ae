/** One GraphQL request, and what each way that it can fail means to the user. */
import * as Clock from "effect/Clock";
import * as Data from "effect/Data";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Schema from "effect/Schema";
import { maybe } from "../../src/domain/json/shape.ts";
import { limits } from "../../src/domain/limits.ts";
import { oneLine } from "../../src/domain/text/oneLine.ts";
import { HOUR_MILLISECONDS, MINUTE_MILLISECONDS } from "../../src/domain/time/durations.ts";
import type { Operation } from "./operations.ts";

export class RequestFailed extends Data.TaggedError("RequestFailed")<{
  readonly kind: "badKey" | "rateLimited" | "notFound" | "passing" | "other";
  readonly message: string;
  /** For `rateLimited`, in epoch milliseconds. */
  readonly until?: number;
}> {}

export interface Access {
  readonly address: string;
  readonly key: string;
}

const ApiError = Schema.Struct({
  message: maybe(Schema.String),
  extensions: maybe(
    Schema.Struct({
      type: maybe(Schema.String),
      code: maybe(Schema.String),
      userPresentableMessage: maybe(Schema.String),
    }),
  ),
});
const readBody = Schema.decodeUnknownOption(
  Schema.fromJsonString(
    Schema.Struct({ data: Schema.optionalKey(Schema.Unknown), errors: maybe(Schema.Array(ApiError)) }),
  ),
);

export function rateLimited(until: number, now: number): RequestFailed {
  const minutes = Math.ceil((until - now) / MINUTE_MILLISECONDS);
  const message = `Linear's rate limit is reached. Try again in ${minutes} min.`;
  return new RequestFailed({ kind: "rateLimited", message, until });
}

/** Linear has two budgets, each with a header for when it is refilled. Neither takes over an hour. */
function resetTime(headers: Headers, now: number): number {
  const spent = ["requests", "complexity"]
    .filter((budget) => headers.get(`x-ratelimit-${budget}-remaining`) === "0")
    .map((budget) => Number(headers.get(`x-ratelimit-${budget}-reset`)));
  const times = [now + Number(headers.get("retry-after")) * 1000, ...spent].filter((time) => time > now);
  return times.length === 0
    ? now + MINUTE_MILLISECONDS
    : Math.min(Math.max(...times), now + HOUR_MILLISECONDS);
}

function explain(response: Response, error: typeof ApiError.Type | undefined, key: string, now: number) {
  const { type, code, userPresentableMessage } = error?.extensions ?? {};
  if (response.status === 429 || type === "ratelimited" || code === "RATELIMITED") {
    return rateLimited(resetTime(response.headers, now), now);
  }
  if (response.status === 401 || type === "authentication error" || code === "AUTHENTICATION_ERROR") {
    const message =
      "Linear does not accept the key. Make one in Linear, under Settings › Security & access, and run `ember linear connect`.";
    return new RequestFailed({ kind: "badKey", message });
  }
  if (response.status >= 500) {
    const message = `Linear is in trouble (HTTP ${response.status}). Try again later.`;
    return new RequestFailed({ kind: "passing", message });
  }

  const said = userPresentableMessage ?? error?.message ?? `HTTP ${response.status}`;
  const reason = oneLine(said.replaceAll(key, "…"), 300).replace(/\.$/, "");
  const advice = type === "forbidden" ? " Check the key's permissions in Linear." : "";
  const kind = /entity not found/i.test(error?.message ?? "") ? "notFound" : "other";
  return new RequestFailed({ kind, message: `Linear refused: ${reason}.${advice}` });
}

export const send = Effect.fnUntraced(function* <Variables, Reply>(
  { address, key }: Access,
  { query, reply }: Operation<Variables, Reply>,
  variables: Variables,
) {
  const isWrite = query.startsWith("mutation");
  const advice = isWrite
    ? "The change may have been made, so look before you try again."
    : "Check the network, and try again.";

  const { response, text } = yield* Effect.tryPromise({
    async try(signal) {
      const response = await fetch(address, {
        method: "POST",
        headers: { authorization: key, "content-type": "application/json" },
        body: JSON.stringify({ query, variables }),
        // Following one could take the key elsewhere.
        redirect: "manual",
        signal,
      });
      return { response, text: await response.text() };
    },
    catch: () => new RequestFailed({ kind: "passing", message: `Linear cannot be reached. ${advice}` }),
  }).pipe(
    Effect.timeout(`${limits.linearSeconds} seconds`),
    Effect.catchTag("TimeoutError", () => {
      const message = `Linear did not answer in ${limits.linearSeconds} s. ${advice}`;
      return new RequestFailed({ kind: "other", message });
    }),
  );

  const body = Option.getOrUndefined(readBody(text));
  const error = body?.errors?.[0];
  if (!response.ok || error !== undefined) {
    return yield* explain(response, error, key, yield* Clock.currentTimeMillis);
  }
  return yield* Effect.mapError(Schema.decodeUnknownEffect(reply)(body?.data), () => {
    const message = "Linear's answer cannot be read. Check the network's sign-in page, or update Ember.";
    return new RequestFailed({ kind: "other", message });
  });
});
