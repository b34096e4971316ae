import * as Schema from "effect/Schema";
import { flag, Nothing, optionalText, optionalTextList, sessionField, text } from "../commands/fields.ts";
import { defineCommand } from "../commands/spec.ts";
import { presentReceipt, Receipt } from "../delivery/receipt.ts";
import {
  askPanelTool,
  clearPanelTool,
  openDiffTool,
  openFileTool,
  openUrlTool,
  showPanelTool,
} from "../mcp/panelTools.ts";
import { SessionId } from "../session/session.ts";
import { patienceField } from "../work/fields.ts";
import { Format } from "./panel.ts";
import {
  Asked,
  Drawn,
  describeDrawn,
  Listed,
  presentAsked,
  presentDrawn,
  presentFaults,
  presentList,
} from "./present.ts";

const Switched = Schema.Struct({
  session: SessionId,
  open: Schema.Boolean,
  current: Schema.NullOr(Schema.String),
});
const OwnSession = Schema.Struct({ session: sessionField });
const documentField = text("A document's id, as `ember panel list` prints it");

const formatField = Schema.optionalKey(
  Format.annotate({
    description:
      "markdown: tables, highlighted code and mermaid fences. mermaid: one diagram's source. code: a listing. diff: a unified diff. html: a whole page, for charts and mock-ups. Guessed if left out",
  }),
);
const titleField = optionalText("A few words for the panel's header");
const replaceField = flag(
  "Update your earlier drawing in place (the one with this title, or else the latest), rather than add another",
);

function switchCommand<const Name extends string>(name: Name, help: string) {
  return defineCommand({
    name,
    help,
    runs: "host",
    input: OwnSession,
    positionals: ["session"],
    output: Switched,
  });
}

/** An agent may call these on its own session only. */
export const panelCommands = [
  defineCommand({
    name: "panel draw",
    help: "Show Markdown, a Mermaid diagram, code, a diff or an HTML page on the panel",
    runs: "host",
    agentsMayCall: true,
    agentCall: { does: "draws", describe: () => "Draw on the panel" },
    tool: showPanelTool,
    input: Schema.Struct({
      content: text(
        'The document itself, with no code fence around it. In Markdown, [label](<ember:TEXT>) is a button that sends you TEXT as the user\'s message, and ember-type: only types it. In HTML, data-ember-send="TEXT" does the same. HTML has no network: inline everything, and colour it with var(--background), var(--raised), var(--border), var(--text), var(--text-muted), var(--accent) and var(--series-1) to var(--series-6). The panel is about 500 px wide',
      ),
      format: formatField,
      title: titleField,
      language: optionalText("For a code listing, its language, such as ts or python"),
      replace: replaceField,
      session: sessionField,
    }),
    positionals: ["content"],
    stdin: "content",
    output: Drawn,
    present: presentDrawn,
  }),
  defineCommand({
    name: "panel ask",
    help: "Put a question on the panel. The answer arrives as a brief, or is printed with --wait",
    runs: "host",
    agentsMayCall: true,
    exitsByOutcome: true,
    tool: askPanelTool,
    input: Schema.Struct({
      question: text("One question, in a sentence"),
      options: optionalTextList(
        "Short answers to pick from, the one you recommend first. The user can always write their own",
      ),
      detail: optionalText(
        "Markdown to show with it, such as a table or a diagram that compares the options",
      ),
      wait: flag("Wait for the answer, and return it. One that comes too late arrives as a message"),
      timeout: patienceField,
      session: sessionField,
    }),
    positionals: ["question", "options"],
    output: Asked,
    present: presentAsked,
  }),
  defineCommand({
    name: "panel open",
    help: "Show a website or a dev server on the panel",
    runs: "host",
    agentsMayCall: true,
    tool: openUrlTool,
    input: Schema.Struct({
      url: text("An http or https address, such as http://localhost:5173"),
      session: sessionField,
    }),
    positionals: ["url"],
    output: Drawn,
    present: (drawn) => [describeDrawn(drawn), ...drawn.advice].join("\n"),
  }),
  defineCommand({
    name: "panel clear",
    help: "Empty the panel and hide it. Its open questions are withdrawn",
    runs: "host",
    agentsMayCall: true,
    tool: clearPanelTool,
    destroys: true,
    agentCall: { does: "draws" },
    input: OwnSession,
    positionals: ["session"],
    output: Schema.Struct({ session: SessionId, removed: Schema.Int }),
    present: ({ removed }) =>
      removed === 0 ? "The panel was already empty." : "The panel is empty and hidden.",
  }),
  defineCommand({
    name: "panel push",
    help: "Show a file on the panel: Markdown, Mermaid, HTML, SVG, a diff or code",
    runs: "host",
    agentsMayCall: true,
    tool: openFileTool,
    input: Schema.Struct({
      file: text("Its extension decides how it is shown"),
      format: Schema.optionalKey(Format.annotate({ description: "Show it as this, whatever its extension" })),
      title: titleField,
      replace: flag("Update the earlier document in place"),
      session: sessionField,
    }),
    positionals: ["file"],
    output: Drawn,
    present: (drawn) =>
      [describeDrawn(drawn), ...presentFaults(drawn, "Fix it, and push again with --replace.")].join("\n"),
  }),
  defineCommand({
    name: "panel diff",
    help: "Show the repository's changes on the panel",
    runs: "host",
    agentsMayCall: true,
    agentCall: { does: "draws" },
    tool: openDiffTool,
    input: Schema.Struct({
      paths: optionalTextList("Only these files and folders"),
      against: optionalText(
        "A commit to compare with, or a range such as main...HEAD. By default, the last commit",
      ),
      session: sessionField,
    }),
    positionals: ["paths"],
    output: Drawn,
    present: (drawn) => [describeDrawn(drawn), ...drawn.advice].join("\n"),
  }),
  defineCommand({ ...switchCommand("panel show", "Show the panel"), agentsMayCall: true }),
  defineCommand({ ...switchCommand("panel hide", "Hide the panel"), agentsMayCall: true }),
  defineCommand({ ...switchCommand("panel toggle", "Show or hide the panel"), keys: [{ key: "Mod+J" }] }),
  switchCommand("panel back", "Go to the panel's previous document"),
  switchCommand("panel forward", "Go to the panel's next document"),
  defineCommand({
    name: "panel list",
    help: "List the panel's history, the oldest first",
    runs: "host",
    agentsMayCall: true,
    input: OwnSession,
    positionals: ["session"],
    output: Schema.Array(Listed),
    present: presentList,
  }),
  defineCommand({
    name: "panel point",
    help: "Point at something on the panel, and ask the agent about it",
    runs: "window",
    keys: [{ key: "Mod+E" }],
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "panel focus",
    help: "Move the keyboard to the panel, or back to the terminal",
    runs: "window",
    keys: [{ key: "F6", when: "noFullScreenProgram" }],
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "panel reload",
    help: "Load the panel's website or page afresh",
    runs: "window",
    input: Nothing,
    output: Nothing,
  }),
  defineCommand({
    name: "panel site",
    help: "Go back or forward in the panel's website, or open it outside Ember",
    runs: "window",
    input: Schema.Struct({
      action: Schema.Literals(["back", "forward", "outside"]).annotate({ description: "What to do" }),
    }),
    positionals: ["action"],
    output: Nothing,
  }),
  defineCommand({
    name: "panel answer",
    help: "Answer a question on the panel in your own words",
    runs: "host",
    input: Schema.Struct({
      question: text("Its id, as `ember inbox` prints it"),
      answer: text("What to say"),
    }),
    positionals: ["question", "answer"],
    stdin: "answer",
    output: Schema.Union([Receipt, Nothing]),
    present: (sent) => ("id" in sent ? presentReceipt(sent) : "Given to the call that was waiting for it."),
  }),
  defineCommand({
    name: "panel dismiss",
    help: "Put away a question on the panel without answering it",
    runs: "host",
    input: Schema.Struct({ question: text("Its id, as `ember inbox` prints it") }),
    positionals: ["question"],
    output: Nothing,
  }),
  defineCommand({
    name: "visualize",
    help: "Ask the session's agent to draw the current topic on the panel",
    runs: "host",
    input: Schema.Struct({
      topic: optionalTextList("Something else to draw"),
      session: sessionField,
    }),
    positionals: ["topic"],
    output: Receipt,
    present: presentReceipt,
  }),
  defineCommand({
    name: "panel send",
    help: "Act on a chip that was pressed, or on something that was pointed at",
    runs: "host",
    hidden: true,
    input: Schema.Struct({
      document: documentField,
      how: Schema.Literals(["send", "type", "point"]),
      text: Schema.String,
    }),
    output: Schema.Struct({ outcome: Schema.Literals(["sent", "queued", "ran", "typed", "heldBack"]) }),
  }),
  defineCommand({
    name: "panel allow",
    help: "Let one document load from the network",
    runs: "host",
    hidden: true,
    input: Schema.Struct({ document: documentField }),
    output: Nothing,
  }),
  defineCommand({
    name: "panel seen",
    help: "Note that a window shows this document",
    runs: "host",
    hidden: true,
    input: Schema.Struct({ document: documentField }),
    output: Nothing,
  }),
  defineCommand({
    name: "panel go",
    help: "Go to one document of a panel's history",
    runs: "host",
    hidden: true,
    input: Schema.Struct({ document: documentField }),
    output: Nothing,
  }),
] as const;
