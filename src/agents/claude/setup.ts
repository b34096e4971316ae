import type { Setup } from "../../domain/agent/setup.ts";

export const setup: Setup = {
  install: { usual: "npm install -g @anthropic-ai/claude-code" },
  verifiedVersion: "2.1.358",
  signIn: "run `claude auth login`",
  signInStatus: {
    args: ["auth", "status"],
    read(exitCode, output) {
      if (/"loggedIn":\s*false/.test(output)) {
        return "signedOut";
      }
      return exitCode === 0 && /"loggedIn":\s*true/.test(output) ? "signedIn" : "unknown";
    },
  },
};
