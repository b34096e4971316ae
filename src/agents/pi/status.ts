import { plainReasons } from "../../domain/status/reasons.ts";
import type { StatusRules } from "../../domain/status/rules.ts";

const RULE = /^─{2}/;

export const status: StatusRules = {
  process: {
    paths: /(?:^|\/)@[\w-]+\/pi-coding-agent(?:@[^/]*)?(?:$|\/dist\/)/,
    plainArguments: [
      "-p",
      "--print",
      "--mode",
      "-v",
      "--version",
      "-h",
      "--help",
      "install",
      "remove",
      "update",
      "list",
    ],
  },
  app: "pi",
  title: { identity: /^π - / },
  screen: {
    composer: {
      borders: { top: RULE, bottom: RULE },
      prompt: /^/,
      menu: /\bEsc(?:ape)?(?:\/Ctrl\+C)? to cancel$/,
      footerRows: 12,
    },
    activities: [
      { where: "border", pattern: /^─+ [\u2800-\u28ff] Retrying/, reason: plainReasons.retrying },
      { where: "border", pattern: /^─+ [\u2800-\u28ff] / },
    ],
    conversation: {
      reply: /^ (\S[\s\S]*)/,
      endings: [
        {
          state: "idle",
          pattern: /^ (?:Operation|Command) aborted$|^ Error: Retry (?:failed.*: Retry )?cancelled/,
        },
        { state: "error", pattern: /^ Error: ([\s\S]+?)(?:\n If this looks like[\s\S]*)?$/, red: true },
      ],
    },
    dialog: {
      hint: /navigate +enter select/,
      hintRows: 6,
      top: RULE,
      carets: "→",
      digits: false,
      kinds: [
        { kind: "trust", pattern: /^Trust project folder\?/ },
        // Pi itself never asks: this is an extension's confirmation.
        { kind: "permission", pattern: /\nYes\nNo$/ },
      ],
      wordings: [{ pattern: /^Run this command\?\n([\s\S]+)/, text: "Run $1?" }],
    },
    farewell: /^To resume this session:/,
  },
};
