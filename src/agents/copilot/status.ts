import type { StatusRules } from "../../domain/status/rules.ts";

export const status: StatusRules = {
  process: {
    paths: /(?:^|\/)@github\/copilot(?:-[a-z]+-[a-z0-9]+|@[^/]*)?(?:$|\/(?:copilot|npm-loader|index)[^/]*$)/,
    plainArguments: [
      "-p",
      "--prompt",
      "-v",
      "--version",
      "-h",
      "--help",
      "help",
      "login",
      "mcp",
      "plugin",
      "update",
    ],
  },
  title: { identity: /(?:^| - )GitHub Copilot$/ },
  screen: {
    identity: /Copilot v\d\S* uses AI/,
    scrollbar: /(?!^)┃$/,
    // Where it learns the terminal's colours, as in Ember, it draws shaded blocks in place of rules.
    composer: {
      borders: { top: /^(?:─{4}|╻▄{4})/, bottom: /^(?:─{4}|╹▀{4})/ },
      prompt: /^[❯┃] ?|^(?=!)/,
      footerRows: 3,
      statusRow: true,
    },
    activities: [
      { where: "footer", pattern: /^ ?[○◎◉●] (?:Working|.*\besc\b)|\besc esc (?:interrupt|edit)/m },
    ],
    conversation: {
      entry: /^ \S|^ {2}❯ /,
      filler: /^ [▄▀]{4}/,
      user: /^ {1,2}❯ /,
      reply: /^ ● ([\s\S]*)/,
      endings: [
        { state: "idle", pattern: /^ ● Operation cancelled by user/ },
        { state: "idle", pattern: /^ ✗ [\s\S]*(?:aborted|rejected)\s+by\s+(?:user|you)/, reason: "Refused" },
        { state: "error", pattern: /^ ✗ [\s\S]*Last\s+error:\s+([\s\S]+)/ },
        { state: "error", pattern: /^ ✗ ([\s\S]+)/ },
      ],
    },
    dialog: {
      hint: /enter (?:to select|accept)|esc (?:to )?cancel/i,
      hintRows: 3,
      top: /^[╭─]/,
      carets: "❯",
      digits: true,
      kinds: [
        { kind: "choice", where: "hint", pattern: /ctrl\+d decline/ },
        { kind: "permission", pattern: /^No, and tell Copilot/m },
        { kind: "trust", pattern: /^(?:Confirm folder trust|Do you trust the files)/m },
        { kind: "permission", pattern: /^Do you want to /m },
        { kind: "login", pattern: /^What account do you want to log into/m },
      ],
      wordings: [
        { pattern: /╭─+╮\n([\s\S]*?)\n╰─+╯\nDo you want to run this command\?$/, text: "Run $1?" },
        { pattern: /^(.+)\n─+\n[\s\S]*Do you want to use this tool\?$/, text: "Use $1?" },
        { pattern: /^Do you want to create (?:.*[\\/])?(.+)\?$/m, text: "Create $1?" },
      ],
    },
    farewell: /\bResume +copilot --resume=/,
  },
};
