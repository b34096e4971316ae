import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { CliId } from "./clis.ts";

/** Offers that the CLIs make of their own accord would hide a dialog that Ember had caused. */
export function declineOffers(agent: CliId, home: string) {
  const edit = (file: string, change: (text: string) => string) =>
    writeFileSync(join(home, file), change(readFileSync(join(home, file), "utf8")));
  if (agent === "claude") {
    edit(".claude.json", (text) => JSON.stringify({ ...JSON.parse(text), hasSeenAutoDefaultNudge: true }));
  }
  if (agent === "codex") {
    const seen = '[notice.model_migrations]\n"gpt-5.5" = "gpt-6-sol"\n';
    edit(".codex/config.toml", (text) => (text.includes("model_migrations") ? text : text + seen));
  }
}
