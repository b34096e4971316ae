import type { Setup } from "../../domain/agent/setup.ts";

export const setup: Setup = {
  install: { usual: "npm install -g opencode-ai" },
  verifiedVersion: "1.19.5",
  signIn: "run `opencode auth login`",
  signInStatus: {
    args: ["auth", "list"],
    // A provider in its config, or a free model, needs nothing that this lists.
    read: (_exitCode, output) =>
      /\b[1-9]\d* (credential|environment variable)/.test(output) ? "signedIn" : "unknown",
  },
  versionPackage: "opencode-ai",
};
