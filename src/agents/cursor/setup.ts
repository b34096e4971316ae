import type { Setup } from "../../domain/agent/setup.ts";

export const setup: Setup = {
  install: {
    usual: "curl https://cursor.com/install -fsS | bash",
    windows: "irm 'https://cursor.com/install?win32=true' | iex",
  },
  verifiedVersion: null,
  signIn: "run `cursor-agent login`",
  signInStatus: {
    args: ["status"],
    read(exitCode, output) {
      if (/not (logged in|authenticated)/i.test(output)) {
        return "signedOut";
      }
      return exitCode === 0 && /logged in/i.test(output) ? "signedIn" : "unknown";
    },
  },
  realPath: /cursor/i,
};
