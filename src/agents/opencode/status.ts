import { plainReasons } from "../../domain/status/reasons.ts";
import type { StatusRules } from "../../domain/status/rules.ts";

const WITHOUT_BAR = /^(?!\s*┃)/;

export const status: StatusRules = {
  process: {
    paths: /(?:^|\/)(?:opencode-ai(?:@[^/]*)?$|opencode-(?:ai|linux|darwin|windows)[^/]*\/bin\/)/,
    plainArguments: [
      "run",
      "serve",
      "web",
      "auth",
      "mcp",
      "models",
      "export",
      "session",
      "upgrade",
      "-v",
      "--version",
      "-h",
      "--help",
    ],
  },
  title: { identity: /^(?:OpenCode$|OC \| )/ },
  screen: {
    sidebar: { columns: 42, fromColumns: 121 },
    composer: {
      borders: { top: WITHOUT_BAR, bottom: /^\s*╹/ },
      // Below the input come an empty row and one that names the mode and the model.
      padding: { top: 1, bottom: 2 },
      prompt: /^\s*┃ {0,2}/,
      footerRows: 10,
      placeholder: /^Ask anything(?:…|\.\.\.)(?: "[^"]*"?)?$/,
      otherMode: /^ *┃ {2}Shell\b/m,
    },
    activities: [
      { where: "footer", pattern: /^ *[⬝■]{8} .*\[retr/m, reason: plainReasons.retrying },
      { where: "footer", pattern: /^ *[⬝■]{8}|\besc (?:again to )?interrupt/m },
    ],
    conversation: {
      reply: /^ {5}(?![▣$⚙→←] )(\S[\s\S]*)/,
      endings: [
        { state: "idle", pattern: /^ +▣ [\s\S]*·\s+interrupted$/ },
        // An error is a block like the user's own, but with a red bar.
        { state: "error", pattern: /^ +▣ /, after: /^ *┃\n *┃ +([^$#\s][\s\S]*)/, red: true },
        { state: "done", pattern: /^ +▣ [\s\S]*·\s+(?:[\d.]+(?:ms|[smhd])\s*)+$/ },
        // A turn that was refused, or stopped while retrying, has no duration.
        { state: "idle", pattern: /^ +▣ /, reason: "Stopped" },
      ],
    },
    dialog: {
      hint: /enter (?:confirm|submit|toggle)|Allow once {2,}Allow always/,
      hintRows: 3,
      top: WITHOUT_BAR,
      carets: "",
      plainWord: "select",
      buttons: /^ +(?:Allow once {2,}Allow always {2,}Reject|Confirm {2,}Cancel)\b/,
      digits: false,
      kinds: [
        { kind: "choice", where: "hint", pattern: /esc dismiss/ },
        { kind: "permission", pattern: /^△ |^Allow once$/m },
      ],
      wordings: [
        { pattern: /^△ Permission required\n[\s\S]*?\n\$ ([\s\S]+)/, text: "Run $1?" },
        { pattern: /^△ Permission required\n\W*(.+)/, text: "$1?" },
      ],
    },
    farewell: /^ +Continue +opencode -s /,
  },
};
