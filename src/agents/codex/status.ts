import { plainReasons } from "../../domain/status/reasons.ts";
import type { StatusRules } from "../../domain/status/rules.ts";

export const status: StatusRules = {
  process: {
    paths: /(?:^|\/)(?:@openai\/codex(?:@[^/]*)?(?:$|\/bin\/)|codex-(?:x86_64|aarch64)-[^/]+$)/,
    plainArguments: [
      "exec",
      "e",
      "review",
      "login",
      "logout",
      "mcp",
      "mcp-server",
      "app-server",
      "-V",
      "--version",
      "-h",
      "--help",
    ],
  },
  app: "codex",
  title: { working: /^[\u2800-\u28ff] /, asking: /^\[ [!.] \] Action Required/ },
  screen: {
    identity: />_ OpenAI Codex|^ *Welcome to Codex/,
    composer: {
      prompt: /^›(?: |$)|^(?=!)/,
      footerRows: 12,
      placeholder: /^Ask Codex to do anything$/,
      // The early picture of the box has only "? for shortcuts" below it, not the model and the folder.
      realFooter: / · /,
    },
    activities: [
      { where: "entry", pattern: /^[•◦] Reconnecting\b.*\(\d[\dhms ]*•/, reason: plainReasons.retrying },
      // A reply starts with the same bullet, but a finished one has "Worked for" above or below it.
      {
        where: "entry",
        pattern: /^[•◦] [^\n(]*\(\d[\dhms ]*• esc to interrupt\)(?: · .*)?(?:\n +└[\s\S]*)?$/,
      },
      { where: "footer", pattern: /(?:^ *|· )esc to interrupt/m },
    ],
    conversation: {
      entry: /^[›•◦■✔✗▸⚠] |^ {2}Worked for <?\d/,
      user: /^› /,
      reply: /^• ([\s\S]*?)(?:\n +└ Tip:[\s\S]*)?$/,
      endings: [
        { state: "done", pattern: /^ {2}Worked for <?\d/ },
        { state: "idle", pattern: /^■ Conversation interrupted/ },
        { state: "error", pattern: /^■ ([\s\S]+)/ },
      ],
    },
    dialog: {
      hint: /\benter(?:\/esc| to)? (?:confirm|continue|submit|select)|esc to (?:cancel|go back)/i,
      hintRows: 4,
      carets: "›>",
      digits: false,
      kinds: [
        { kind: "choice", where: "hint", pattern: /to submit (?:answer|all)/ },
        { kind: "permission", pattern: /^(?:Would you like to (?:run|make|grant)|Allow the |Yes, proceed)/m },
        { kind: "trust", pattern: /^(?:Trust this folder\?|Hooks need review|Trust and continue)/m },
        { kind: "login", pattern: /^Sign in with ChatGPT/m },
        { kind: "choice", pattern: /^(?:Try new model|Implement this plan\?)/m },
      ],
      wordings: [
        { pattern: /^Would you like to run the following[\s\S]*?\n\$ ([\s\S]+)/, text: "Run $1?" },
        { pattern: /^Sign in with ChatGPT to use Codex/m, text: "Sign in to Codex" },
      ],
    },
    farewell: /^ *codex resume [0-9a-f]{8}-|^Token usage: total=/,
  },
};
