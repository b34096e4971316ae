import type { Setup } from "../../domain/agent/setup.ts";

export const setup: Setup = {
  install: { usual: "npm install -g @earendil-works/pi-coding-agent" },
  verifiedVersion: "1.10.0",
  signIn: "start `pi` and type /login",
  signInStatus: {
    // It lists only the models that it has a key for.
    args: ["--list-models"],
    read(exitCode, output) {
      if (/no models available/i.test(output)) {
        return "signedOut";
      }
      return exitCode === 0 && /^provider\s+model/m.test(output) ? "signedIn" : "unknown";
    },
  },
  versionPackage: "@earendil-works/pi-coding-agent",
};
