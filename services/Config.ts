import * as Context from "effect/Context";
import * as Data from "effect/Data";
import type * as Effect from "effect/Effect";
import type * as Schema from "effect/Schema";
import type * as Stream from "effect/Stream";
import type { SettingChange } from "../src/domain/config/changeConfig.ts";
import type { ConfigState, Settings } from "../src/domain/config/settings.ts";

/** There is no such setting, or the value is not one that it allows. */
export class SettingRefused extends Data.TaggedError("SettingRefused")<{ readonly message: string }> {}

/** The file cannot be read, parsed or written. It is left as it is. */
export class ConfigUnusable extends Data.TaggedError("ConfigUnusable")<{ readonly message: string }> {}

/** `config.json`. While the file is wrong, the last good settings stay in force. */
export class Config extends Context.Service<
  Config,
  {
    /** Looks at the file first, so a change that was just saved is never missed. */
    readonly current: Effect.Effect<ConfigState>;
    readonly settings: Effect.Effect<Settings>;
    /** The present state at once, then each change. A slow reader gets only the latest. */
    readonly changes: Stream.Stream<ConfigState>;
    /** Changes one setting in the file, and keeps its comments. */
    set(
      path: ReadonlyArray<string>,
      value: Schema.Json,
    ): Effect.Effect<void, SettingRefused | ConfigUnusable>;
    /** Makes several changes, all or none, with no other writer in between. Gives the settings after. */
    update(
      decide: (settings: Settings) => ReadonlyArray<SettingChange>,
    ): Effect.Effect<Settings, SettingRefused | ConfigUnusable>;
  }
>()("ember/Config") {}
