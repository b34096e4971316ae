import { join } from "node:path";
import * as Schema from "effect/Schema";
import type { Outsiders } from "../../domain/agent/outsiders.ts";
import { shape } from "../../domain/json/shape.ts";
import { configFolder } from "./folder.ts";

const envelope = shape({ sessionId: Schema.String, cwd: Schema.String });

export const outsiders: Outsiders = {
  locate: (place) => ({
    folder: join(configFolder(place), "projects"),
    pattern: "*/{*,*/subagents/*}.jsonl",
  }),
  conversationOf(record) {
    const fields = envelope(record);
    return fields ? { id: fields.sessionId, cwd: fields.cwd } : null;
  },
};
