import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import * as Result from "effect/Result";
import * as Stream from "effect/Stream";
import * as SubscriptionRef from "effect/SubscriptionRef";
import { Config, SettingRefused } from "../../services/Config.ts";
import { changeConfig } from "../../src/domain/config/changeConfig.ts";
import { readConfig } from "../../src/domain/config/readConfig.ts";

function stateOf(text: string) {
  const { settings, faults } = readConfig(text);
  if (settings === undefined || faults.length > 0) {
    throw new Error(`The fake config is wrong: ${faults[0].message}`);
  }
  return { settings, problem: null };
}

/** Settings in memory, under the same rules as the file. `written` is what config.json would hold. */
export function fakeConfig(written: object = {}) {
  return Layer.effect(
    Config,
    Effect.gen(function* () {
      const text = yield* SubscriptionRef.make(JSON.stringify(written));
      const current = Effect.map(SubscriptionRef.get(text), stateOf);
      const settings = Effect.map(current, (state) => state.settings);

      const update = (decide) =>
        SubscriptionRef.updateEffect(text, (before) => {
          const changed = changeConfig(before, decide(stateOf(before).settings));
          return Result.isSuccess(changed)
            ? Effect.succeed(changed.success)
            : Effect.fail(new SettingRefused({ message: changed.failure.refusal }));
        }).pipe(Effect.andThen(settings));

      return Config.of({
        current,
        settings,
        changes: Stream.map(SubscriptionRef.changes(text), stateOf),
        set: (path, value) => Effect.asVoid(update(() => [{ path, value }])),
        update,
      });
    }),
  );
}
