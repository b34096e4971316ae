import { readFile } from "node:fs/promises";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import { Config } from "../../services/Config.ts";
import { Home } from "../../services/Home.ts";
import { chooseLocale, languagesInEnvironment } from "../../src/domain/language/language.ts";
import { MessagePatterns } from "../../src/domain/language/MessagePatterns.ts";
import type { DesktopNotification } from "../../src/domain/window/desktopShell.ts";

/** For a notification that no window is there to translate. It stays English if the catalog cannot be read. */
export const inUsersLanguage = Effect.fnUntraced(function* (notification: DesktopNotification) {
  const { distribution, environment } = yield* Home;
  const { window } = yield* (yield* Config).settings;
  // Windows has no such variables, and there `Intl` knows.
  const system = [...languagesInEnvironment(environment), new Intl.DateTimeFormat().resolvedOptions().locale];
  const { language } = chooseLocale(window.language, system);
  if (language === "en") {
    return notification;
  }

  const file = join(distribution, "resources", "translations", language, "messages.json");
  const reading = Effect.tryPromise(async () => JSON.parse(await readFile(file, "utf8")));
  const messages = new MessagePatterns(yield* Effect.orElseSucceed(reading, () => ({})));
  const { title, body } = notification;
  return { ...notification, title: messages.translate(title), body: messages.translate(body) };
});
