import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { ToolNames } from "../script.ts";

export const DUMMY_KEY = "dummy-key-for-the-scripted-model";

interface Preparation {
  home: string;
  project: string;
  /** Where this CLI finds the scripted model. */
  url: string;
  /** Ask before a shell command or a write. Otherwise the user's own config allows everything. */
  permissionPrompts: boolean;
  trusted: boolean;
  signedIn: boolean;
}

export interface PinnedCli {
  package: string;
  tools: ToolNames;
  /** Writes the user's config under `home`, and gives the variables that the CLI needs. */
  prepare(preparation: Preparation): Record<string, string>;
}

/** Writes text as it is, and anything else as JSON. */
export function writeConfig(path: string, content: unknown): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content, null, 2));
}
