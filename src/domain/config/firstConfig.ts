import { CONFIG_VERSION } from "./settings.ts";

export const SCHEMA_FILE = "config.schema.json";

/** What the first launch writes. It pins no value, so a later release's better defaults still arrive. */
export const firstConfig = `// Ember's settings. Save this file and they apply at once. Comments and trailing commas are fine.
// "ember get" prints every setting, "ember set font.size 14" changes one, and Ctrl+, opens them as a page.
{
  "$schema": "./${SCHEMA_FILE}",
  "version": ${CONFIG_VERSION},

  "theme": {
    // "mode": "day",
  },

  "font": {
    // "family": "Fira Code",
    // "size": 14,
  },

  // Programs that a session can run in place of your own shell.
  "profiles": {
    // "fish": { "command": "fish", "args": ["--login"] },
  }
}
`;
