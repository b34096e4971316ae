import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeConfig } from "./clis/pinnedCli.ts";

function change(file: string, edit: (settings) => void) {
  const settings = JSON.parse(readFileSync(file, "utf8"));
  edit(settings);
  writeConfig(file, settings);
}

/** Gives the user a model that reasons, sees images and has a price, and says what the picker calls it. */
export const addSecondModel = {
  pi(home: string) {
    const cost = { input: 1, output: 1, cacheRead: 1, cacheWrite: 1 };
    change(join(home, ".pi", "agent", "models.json"), ({ providers }) => {
      providers.scripted.models.push({ id: "org/second", reasoning: true, input: ["text", "image"], cost });
    });
    return "scripted/org/second";
  },

  opencode(home: string) {
    change(join(home, ".config", "opencode", "opencode.json"), ({ provider }) => {
      provider.scripted.models.second = {
        reasoning: true,
        modalities: { input: ["text", "image"], output: ["text"] },
        limit: { context: 200_000, output: 8000 },
        cost: { input: 1, output: 1, cache_read: 1 },
      };
    });
    return "scripted/second";
  },
};
