import type { Setup } from "../../domain/agent/setup.ts";

export const setup: Setup = {
  install: { usual: "npm install -g @openai/codex" },
  verifiedVersion: "0.177.3",
  signIn: "run `codex login`, or set the key that its model provider names",
  signInStatus: {
    args: ["login", "status"],
    // It says "Not logged in" also when another provider's key is set, and all works.
    read: (exitCode) => (exitCode === 0 ? "signedIn" : "unknown"),
  },
};
