// Where a chip's text goes: to the session's agent, or to its shell.
import * as Effect from "effect/Effect";
import { Chat } from "../../../services/Chat.ts";
import { Delivery } from "../../../services/Delivery.ts";
import { Panel } from "../../../services/Panel.ts";
import type { Pane } from "../../../services/Panes.ts";
import type { Session } from "../../../services/Sessions.ts";
import { Terminals } from "../../../services/Terminals.ts";
import { failed } from "../../domain/commands/CommandError.ts";
import type { Caller } from "../../domain/commands/caller.ts";
import type { CommandInput } from "../../domain/commands/table.ts";
import { bracketed } from "../../domain/delivery/typing.ts";
import { limits } from "../../domain/limits.ts";
import { typableLine } from "../../domain/panel/wording.ts";
import { commandVerdict } from "../../domain/status/decidePlain.ts";
import { resolveSession } from "../resolveSession.ts";

/** Ctrl+E and Ctrl+U. What was half typed must not become part of the command, and Ctrl+Y brings it back. */
const CUT_LINE = process.platform === "win32" ? "" : "\x05\x15";

const sendBrief = Effect.fnUntraced(function* (session: Session, text: string) {
  const { status, reason } = yield* (yield* Delivery).send(session, text);
  if (status === "failed") {
    return yield* failed(`It was not delivered: ${reason.replace(/\.$/, "")}. Send it again from the card.`);
  }
  return status === "queued" ? "queued" : "sent";
});

const typeForAgent = Effect.fnUntraced(function* (pane: Pane, text: string) {
  const { prompt } = pane.tracker();
  if (prompt !== "ready" && prompt !== "draft") {
    return yield* failed("The agent's prompt is not free, so nothing was typed. Try again when it is.");
  }
  pane.type(bracketed(typableLine(text)));
  return "typed" as const;
});

const typeInShell = Effect.fnUntraced(function* (pane: Pane, text: string, mayRun: boolean) {
  const { facts } = pane.tracker();
  if (facts.options.kind !== "shell" || pane.facts().exit !== null || commandVerdict(facts) !== null) {
    return yield* failed(
      "The session is not at a shell's prompt, so nothing was typed. Try again when it is.",
    );
  }

  const hasDraft = facts.traffic.lineTyped;
  if (!mayRun || (hasDraft && CUT_LINE === "")) {
    // As keys, the text would be commands to a shell in vi mode.
    pane.type(facts.screen?.bracketedPaste ? bracketed(typableLine(text)) : typableLine(text));
    return false;
  }
  const lines = text.trim().split(/\r?\n/).map(typableLine);
  pane.type(`${hasDraft ? CUT_LINE : ""}${lines.join("\r")}\r`);
  return true;
});

export const sendFromPanel = Effect.fnUntraced(function* (
  { document: id, how, text }: CommandInput<"panel send">,
  caller: Caller,
) {
  if (text.trim() === "" || text.length > limits.panelSendCharacters) {
    return yield* failed(
      `The panel sends from 1 to ${limits.panelSendCharacters} characters. Type it yourself.`,
    );
  }

  const { session: sessionId, document } = yield* (yield* Panel).find(id);
  const session = yield* resolveSession(sessionId, caller);
  const { agent, paneSummaries = [] } = session.card();
  const hasAgent = agent !== null || paneSummaries.some((summary) => summary.agent !== null);
  if (how === "point" || (how === "send" && hasAgent)) {
    return yield* sendBrief(session, text);
  }

  if (session.card().chat !== undefined) {
    yield* (yield* (yield* Chat).find(session.id)).insert(text);
    return "typed";
  }

  yield* session.driver.wake;
  const terminal = yield* (yield* Terminals).find(session.id);
  const panes = [terminal.activePane(), ...terminal.panes()];
  const pane = panes.find((candidate) => candidate.tracker().agent !== null) ?? terminal.activePane();
  yield* pane.settle;
  if (pane.tracker().agent !== null) {
    return yield* how === "send" ? sendBrief(session, text) : typeForAgent(pane, text);
  }

  const hasRun = yield* typeInShell(pane, text, how === "send" && document.author === "person");
  if (hasRun) {
    return "ran";
  }
  return how === "send" ? "heldBack" : "typed";
});
