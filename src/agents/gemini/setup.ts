import type { Setup } from "../../domain/agent/setup.ts";

export const setup: Setup = {
  install: { usual: "npm install -g @google/gemini-cli" },
  verifiedVersion: "0.72.0",
  signIn: "start `gemini` and choose how to authenticate",
  versionPackage: "@google/gemini-cli",
};
