import * as Clock from "effect/Clock";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { Store, type StoreFailed } from "../../services/Store.ts";
import { limits } from "../../src/domain/limits.ts";
import { DAY_MILLISECONDS, MINUTE_MILLISECONDS } from "../../src/domain/time/durations.ts";
import { hashOf, newSecret } from "./secrets.ts";

const StoredToken = Schema.Struct({ hash: Schema.String, used_at: Schema.Finite });

export interface WindowTokens {
  readonly newLinkCode: Effect.Effect<string>;
  /** Gives a token for a link's code, once. */
  redeem(code: string): Effect.Effect<string | undefined>;
  isValid(token: string): Effect.Effect<boolean>;
}

/** Tokens outlast the host, so that an open window finds its way back after a restart. Links do not. */
export const makeWindowTokens: Effect.Effect<WindowTokens, StoreFailed, Store> = Effect.gen(function* () {
  const store = yield* Store;
  const stored = yield* store.select(StoredToken, ["SELECT hash, used_at FROM window_tokens"]);
  const lastUses = new Map(stored.map((token) => [token.hash, token.used_at]));
  const linkExpiries = new Map<string, number>();

  const oldestUseAllowed = (now: number) => now - limits.windowTokenDays * DAY_MILLISECONDS;

  function noteUse(hash: string, now: number): Effect.Effect<void> {
    lastUses.set(hash, now);
    return store
      .write(
        ["INSERT OR REPLACE INTO window_tokens (hash, used_at) VALUES (?, ?)", hash, now],
        ["DELETE FROM window_tokens WHERE used_at < ?", oldestUseAllowed(now)],
      )
      .pipe(Effect.catch((failure) => Effect.logWarning(failure.message)));
  }

  return {
    newLinkCode: Effect.map(Clock.currentTimeMillis, (now) => {
      for (const [hash, expiry] of linkExpiries) {
        if (expiry < now) {
          linkExpiries.delete(hash);
        }
      }

      const code = newSecret();
      linkExpiries.set(hashOf(code), now + limits.linkMinutes * MINUTE_MILLISECONDS);
      return code;
    }),

    redeem: Effect.fnUntraced(function* (code) {
      const now = yield* Clock.currentTimeMillis;
      const expiry = linkExpiries.get(hashOf(code));
      linkExpiries.delete(hashOf(code));
      if (expiry === undefined || expiry < now) {
        return undefined;
      }

      const token = newSecret();
      yield* noteUse(hashOf(token), now);
      return token;
    }),

    isValid: Effect.fnUntraced(function* (token) {
      const now = yield* Clock.currentTimeMillis;
      const lastUse = lastUses.get(hashOf(token));
      if (lastUse === undefined || lastUse < oldestUseAllowed(now)) {
        return false;
      }
      if (now - lastUse > DAY_MILLISECONDS) {
        yield* noteUse(hashOf(token), now);
      }
      return true;
    }),
  };
});
