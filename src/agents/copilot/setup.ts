import type { Setup } from "../../domain/agent/setup.ts";

export const setup: Setup = {
  install: { usual: "npm install -g @github/copilot" },
  verifiedVersion: "1.0.102",
  signIn: "run `copilot login`",
};
