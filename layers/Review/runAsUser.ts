import * as Effect from "effect/Effect";
import { Git } from "../../services/Git.ts";
import { limits } from "../../src/domain/limits.ts";
import { IN_TERMINAL } from "../../src/domain/review/gitFailures.ts";
import { type Checkout, refusal } from "./Checkout.ts";

export const runAsUser = Effect.fnUntraced(function* (
  { repository, environment }: Checkout,
  words: ReadonlyArray<string>,
  explain: (printed: string) => string,
) {
  const options = { mode: "user", environment, seconds: limits.commitSeconds, waitsForIndex: true } as const;
  const { code, stdout, stderr } = yield* (yield* Git)
    .run(repository, words, options)
    .pipe(Effect.mapError(({ message }) => refusal(`${message} ${IN_TERMINAL}`)));
  if (code !== 0) {
    return yield* refusal(explain(`${stdout}\n${stderr}`));
  }
});
