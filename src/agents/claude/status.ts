import { plainReasons } from "../../domain/status/reasons.ts";
import type { StatusRules } from "../../domain/status/rules.ts";

const RULE = /^─{4}/;
const BOX_RULE = /^─{3}(?:─| [↑↓] \d+ more)/;

export const status: StatusRules = {
  process: {
    paths: /(?:^|\/)(?:@anthropic-ai\/claude-code[^/]*(?:$|\/(?:cli\.js|bin\/))|claude\/versions\/[\d.]+$)/,
    plainArguments: [
      "-p",
      "--print",
      "-v",
      "--version",
      "-h",
      "--help",
      "auth",
      "mcp",
      "plugin",
      "update",
      "install",
    ],
  },
  app: "claude-code",
  messages: [
    { pattern: /^approve Bash: (.+)/, text: "Run $1?" },
    { pattern: /^approve (Write|Edit|Read): (?:.*[\\/])?(.+)/, text: "$1 $2?" },
    { pattern: /^approve (.+)/, text: "Approve $1?" },
    { pattern: /^answer: (.+?)(?: \([^()]* · [^()]*\))?$/, text: "$1" },
    { pattern: /^dialog open$/, text: plainReasons.question },
    { pattern: /^trust this folder$/, text: "Trust this folder?" },
  ],
  // The glyphs are there only while its OSC 7501 query goes unanswered.
  title: { identity: /^(?:[✳◐◑] )?Claude Code$/, working: /^[◐◑] /, resting: /^✳ / },
  screen: {
    identity: /[▛▜█] +Claude Code v\d/,
    // In shell mode `!` takes the prompt's place, and is left in as a draft.
    composer: {
      borders: { top: BOX_RULE, bottom: BOX_RULE },
      prompt: /^[❯>] ?|^(?=!)/,
      scrolled: /^─+ ↑ \d+ more/,
      footerRows: 16,
    },
    activities: [
      { where: "entry", pattern: /^[·✢✳✶✻✽*] .*\bretrying\b/, reason: plainReasons.retrying },
      { where: "entry", pattern: /^[·✢✳✶✻✽*] [^\n·]*…/ },
      { where: "footer", pattern: /(?:^ *|· )esc to interrupt/m },
      {
        where: "entry",
        pattern: /^✻ \S+ for \d[^❯]* still\s+running/,
        reason: plainReasons.background,
        background: true,
      },
    ],
    conversation: {
      entry: /^\S/,
      filler: /^ {8}.* · \/effort$/,
      user: /^❯ /,
      reply: /^[●⏺] ([\s\S]*)/,
      endings: [
        { state: "done", pattern: /^✻ \S+ for \d/ },
        { state: "idle", pattern: /^(?:∷| {2}⎿) +Interrupted ·/m },
        { state: "idle", pattern: /^ {2}⎿ +(?:Rejected|User rejected|User declined)\b/m, reason: "Refused" },
        { state: "error", pattern: /^∷ ([\s\S]+)/, red: true },
        { state: "error", pattern: /^❯ [^/!][\s\S]*?\n {2}⎿ +([\s\S]+)/, red: true },
        // Only the banner is left after /clear.
        { state: "idle", pattern: /^▝▜█/, reason: plainReasons.idle },
      ],
    },
    dialog: {
      hint: /esc to (?:cancel|exit|close|go back)|enter to (?:confirm|select)/i,
      hintRows: 3,
      top: RULE,
      carets: "❯",
      digits: true,
      kinds: [
        { kind: "permission", where: "hint", pattern: /tab to amend/i },
        { kind: "choice", where: "hint", pattern: /esc to decline/i },
        { kind: "choice", pattern: /^Ask · |^Type something/m },
        {
          kind: "permission",
          pattern: /^(?:Do you want to (?!use this API key)|Would you like to proceed)/m,
        },
        { kind: "trust", pattern: /trust this folder/i },
        { kind: "login", pattern: /^Select login method|use this API key/m },
      ],
      wordings: [
        { pattern: /^Bash command\n[\s\S]*?╌+\n([\s\S]*?)\n╌+/, text: "Run $1?" },
        // In a small pane the heading scrolls away.
        { pattern: /^╌+\n([\s\S]*?)\n╌+\nDo you want to proceed\?$/, text: "Approve $1?" },
        { pattern: /^Tool use\n(.+?)(?: Tool:.*)?\n/, text: "Use $1?" },
        { pattern: /^Would you like to proceed\?$/, text: "Go ahead with the plan?" },
        { pattern: /^Do you want to create (.+)\?$/m, text: "Create $1?" },
        { pattern: /^Do you want to make this edit to (.+)\?$/m, text: "Edit $1?" },
      ],
    },
    farewell: /^Resume this session with:/,
  },
};
