import type { StatusRules } from "../../domain/status/rules.ts";

/** Unverified. Nothing is known of its title or screen, so there are no rules for them. */
export const status: StatusRules = {
  process: {
    paths: /(?:^|\/)cursor-agent\/versions\//,
    sharedNames: ["agent"],
    plainArguments: ["-p", "--print", "--version", "--help", "login", "status", "mcp", "create-chat"],
  },
};
