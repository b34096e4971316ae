import * as Schema from "effect/Schema";
import { defaultSettings, Settings } from "../config/settings.ts";

/** What a device is told of itself and of the host: first at once, and then on each change. */
export const DeviceGreeting = Schema.Struct({
  name: Schema.String,
  mayType: Schema.Boolean,
  /** If this changes between connections, the page is out of date and reloads. */
  build: Schema.String,
  userHome: Schema.String,
  settings: Settings,
});
export type DeviceGreeting = typeof DeviceGreeting.Type;

/** The defaults, but for how things look. The rest may hold secrets, such as a profile's variables. */
export function settingsForDevice({ theme, themes, motion, window }: Settings): Settings {
  return {
    ...defaultSettings,
    theme,
    themes,
    motion,
    window: { ...defaultSettings.window, language: window.language },
  };
}
